//! The attributes that many tags share.

use super::{AttributeSpec, Presence, Refuses, Value, any, flag, with};

/// Any attribute that begins so is taken, if the rest is of letters, digits and [`DATA_MARKS`].
pub const DATA_PREFIX: &str = "data-";
pub const DATA_MARKS: &str = "_:.-";

/// Refused on `<html>`, though it begins with `data-`.
pub const DEVELOPMENT_MARK: &str = "data-ampdevmode";

/// How the names of AMP's own classes begin.
pub const INTERNAL_PREFIX: &str = "i-amphtml-";

/// The query parameter that AMP adds to a request.
pub const SOURCE_ORIGIN: &str = "__amp_source_origin";

/// Properties of a form or the document, which an element's name or id would replace.
const RESERVED: &str = "__amp_* __count__ __definegetter__ __definesetter__ __lookupgetter__ __lookupsetter__ \
    __nosuchmethod__ __parent__ __proto__ $p $proxy acceptcharset addeventlistener \
    appendchild assignedslot attachshadow baseuri checkvalidity childelementcount childnodes \
    classlist classname clientheight clientleft clienttop clientwidth \
    comparedocumentposition computedname computedrole contenteditable createshadowroot \
    enqueaction firstchild firstelementchild getanimations getattribute getattributens \
    getattributenode getattributenodens getboundingclientrect getclientrects \
    getdestinationinsertionpoints getelementsbyclassname getelementsbytagname \
    getelementsbytagnamens getrootnode hasattribute hasattributens hasattributes \
    haschildnodes haspointercapture innerhtml innertext inputmode insertadjacentelement \
    insertadjacenthtml insertadjacenttext iscontenteditable isdefaultnamespace isequalnode \
    issamenode lastchild lastelementchild lookupnamespaceuri namespaceuri nextelementsibling \
    nextsibling nodename nodetype nodevalue offsetheight offsetleft offsetparent offsettop \
    offsetwidth outerhtml outertext ownerdocument parentelement parentnode \
    previouselementsibling previoussibling queryselector queryselectorall \
    releasepointercapture removeattribute removeattributens removeattributenode removechild \
    removeeventlistener replacechild reportvalidity requestpointerlock scrollheight \
    scrollintoview scrollintoviewifneeded scrollleft scrollwidth setattribute setattributens \
    setattributenode setattributenodens setpointercapture shadowroot stylemap tabindex \
    tagname textcontent tostring valueof webkitdropzone msdropzone mozdropzone odropzone \
    webkitmatchesselector mozmatchesselector msmatchesselector omatchesselector \
    webkitrequestfullscreen mozrequestfullscreen msrequestfullscreen orequestfullscreen";

pub(super) const ID: AttributeSpec =
    any("id").refusing(Refuses::Words(&[RESERVED, "amp i-amphtml-*"]));
pub(super) const NAME: AttributeSpec = any("name").refusing(Refuses::Words(&[RESERVED]));

/// `on` needs these only if it is one line that begins with `tap:`.
pub const TAP_NEEDS: &str = "role tabindex";

/// Every tag takes these.
pub const GLOBAL: &[AttributeSpec] = &[
    any("class").refusing(Refuses::InternalClass),
    with("style", Value::Css),
    ID,
    any("on").needing(TAP_NEEDS),
    flag("hidden placeholder fallback"),
    any("itemid itemprop itemref itemscope itemtype about content datatype inlist prefix \
        property resource rev typeof vocab accesskey dir draggable lang slot tabindex title \
        translate role overflow"),
    any("rel").refusing(Refuses::Words(&[
        "canonical components dns-prefetch import manifest preconnect preload prerender \
        serviceworker stylesheet subresource",
    ])),
    any("validation-for").needing("visible-when-invalid"),
    with("visible-when-invalid", Value::OneOf(VALIDITY_STATES)).needing("validation-for"),
    any("aria-activedescendant aria-atomic aria-autocomplete aria-busy aria-checked \
        aria-controls aria-current aria-describedby aria-disabled aria-dropeffect \
        aria-expanded aria-flowto aria-grabbed aria-haspopup aria-hidden aria-invalid \
        aria-label aria-labelledby aria-level aria-live aria-modal aria-multiline \
        aria-multiselectable aria-orientation aria-owns aria-posinset aria-pressed \
        aria-readonly aria-relevant aria-required aria-selected aria-setsize aria-sort \
        aria-valuemax aria-valuemin aria-valuenow aria-valuetext"),
    any("[aria-activedescendant] [aria-atomic] [aria-autocomplete] [aria-busy] [aria-checked] \
        [aria-controls] [aria-describedby] [aria-disabled] [aria-dropeffect] [aria-expanded] \
        [aria-flowto] [aria-grabbed] [aria-haspopup] [aria-hidden] [aria-invalid] \
        [aria-label] [aria-labelledby] [aria-level] [aria-live] [aria-multiline] \
        [aria-multiselectable] [aria-orientation] [aria-owns] [aria-posinset] [aria-pressed] \
        [aria-readonly] [aria-relevant] [aria-required] [aria-selected] [aria-setsize] \
        [aria-sort] [aria-valuemax] [aria-valuemin] [aria-valuenow] [aria-valuetext] [class] \
        [hidden] [text]"),
    any("amp-access amp-access-behavior amp-access-hide amp-access-id amp-access-loader \
        amp-access-loading amp-access-off amp-access-on amp-access-show amp-access-style \
        amp-access-template i-amp-access-id"),
];

const VALIDITY_STATES: &str = "badInput customError patternMismatch rangeOverflow rangeUnderflow stepMismatch tooLong \
    tooShort typeMismatch valueMissing";

/// A component that has layouts takes these.
pub const COMPONENT: &[AttributeSpec] = &[
    any("layout width height sizes heights disable-inline-width media [height] [width]"),
    flag("noloading"),
];

/// An element with `option` takes these, if it is in an `<amp-selector>` and in no other option.
pub const OPTION: &[AttributeSpec] = &[any("option"), flag("disabled selected")];

pub(super) const ASYNC: AttributeSpec = flag("async").is(Presence::Required);
pub(super) const CROSS_ORIGIN: AttributeSpec = with("crossorigin", Value::OneOf("anonymous"));
pub(super) const JAVASCRIPT: AttributeSpec = with("type", Value::OneOfAnyCase("text/javascript"));

pub const LAYOUTS: &str =
    "fixed fixed-height responsive intrinsic fill flex-item container nodisplay";

/// The units of a component's `width` and `height`. Without one, it is the first.
pub const LENGTH_UNITS: &str = "px em rem vh vw vmin vmax";
