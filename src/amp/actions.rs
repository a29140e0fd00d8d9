//! What an action's method means on its target, and whether AMP lets it run.

use super::Profile;
use crate::spec::actions::DEFAULT_ACTION;
use crate::spec::components::{ActionSpec, COMMON_ACTIONS, ComponentSpec, GLOBAL_ACTIONS};

/// What a method means on an element.
pub struct Lookup<'m> {
    /// The element's component. None for one that ampgen does not know, which may have any action.
    pub component: Option<&'static ComponentSpec>,
    /// The method, or the component's default one if none was named.
    pub method: &'m str,
    pub spec: Option<&'static ActionSpec>,
}

/// Why AMP refuses to run an action.
#[derive(Clone, Copy, PartialEq)]
pub enum ActionFault {
    NotInEmail,
    /// It needs a gesture behind its event.
    LowTrust,
}

/// A method of the target `AMP`.
pub fn on_amp(method: &str) -> Option<&'static ActionSpec> {
    GLOBAL_ACTIONS.iter().find(|spec| spec.name == method)
}

pub fn on_element<'m>(tag: &str, method: &'m str) -> Lookup<'m> {
    let component = ComponentSpec::of(tag);
    let default = component.and_then(|it| it.default_action).filter(|_| method == DEFAULT_ACTION);
    let method = default.unwrap_or(method);
    // Those of every element come first, as they do in AMP.
    let mut specs = COMMON_ACTIONS.iter().chain(component.into_iter().flat_map(|it| it.actions));
    Lookup { component, method, spec: specs.find(|spec| spec.name == method) }
}

/// Checks that AMP lets an action run with this profile and trust.
/// One without a `spec` is on no list of what is allowed.
pub fn check(
    spec: Option<&ActionSpec>,
    profile: Profile,
    has_low_trust: bool,
) -> Result<(), ActionFault> {
    if profile == Profile::Email && !spec.is_some_and(|spec| spec.runs_in_email) {
        Err(ActionFault::NotInEmail)
    } else if has_low_trust && !spec.is_some_and(|spec| spec.runs_at_low_trust) {
        Err(ActionFault::LowTrust)
    } else {
        Ok(())
    }
}
