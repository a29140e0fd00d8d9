use super::conditions::holds;
use crate::runtime::dom::Truth::{Maybe, No, Yes};

#[test]
fn conditions_are_judged_at_the_windows_width() {
    for (condition, truth) in [
        ("@media (max-width: 800px)", Yes),
        ("@MEDIA only screen and (min-width:50.01em)", No),
        ("@media print, (400px < width <= 800px)", Yes),
        ("@media not screen and (max-width: 480px)", Yes),
        ("@media screen and(max-width: 900px)", No),
        ("@media (not (hover)) or (prefers-color-scheme: dark)", No),
        ("@media (orientation: portrait) and (max-aspect-ratio: 1/2)", Yes),
        ("@media (-webkit-min-device-pixel-ratio: 2), (min-resolution: 192dpi)", No),
        ("@media (-ms-high-contrast: none)", No),
        ("@media (min-width: calc(1px + 1em))", Maybe),
        ("@media (dynamic-range: high) and (max-width: 1px)", No),
        ("@supports not (display: grid)", No),
        ("@supports (mask: none)", Maybe),
        ("@container (width > 1px)", Maybe),
        ("@font-face", No),
    ] {
        assert_eq!(holds(condition, 800), truth, "{condition}");
    }
}
