pub mod charset;
pub mod email;
pub mod html;
pub mod template;
