use super::support::{
    ConfigFlag, Failure, OUT_FOLDER, Outcome, Verdict, at_least_one, print, print_styled, remark,
};
use crate::files;
use crate::lint::{Options, Rule, find_rule};
use crate::report::{Format, Summary};
use crate::text::wording::counted;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// Check the amp-bind in pages and emails
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen lint --max-operands 250 --format github site/ emails/")]
pub struct Args {
    /// Files, folders, or - for standard input [default: out]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The largest expression allowed; today's AMP takes 250 [default: 50]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    max_operands: Option<usize>,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Switch a rule off; repeat for more
    #[arg(long, value_name = "RULE", value_parser = find_rule, value_delimiter = ',')]
    allow: Vec<&'static Rule>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Pass when no file is AMP, as a commit hook should
    #[arg(long)]
    allow_empty: bool,
    /// Shrink expressions that are over the limit, and mend certain slips
    #[arg(long)]
    fix: bool,
    /// Print what --fix would change, and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    config: ConfigFlag,
}

/// Files are checked this many at a time, which bounds memory and keeps the order.
const BATCH: usize = 512;

struct Checked {
    findings: String,
    summary: Summary,
    /// A diff, or fixed standard input.
    product: Vec<u8>,
    is_changed: bool,
}

impl Args {
    pub fn run(mut self) -> Outcome {
        let config = self.config.load()?;
        let mut options = config.lint_options(self.max_operands);
        options.allowed.extend(&self.allow);
        if self.paths.is_empty() && !Path::new(OUT_FOLDER).exists() {
            return Err(format!("nothing to check: there is no `{OUT_FOLDER}` folder; name a file or folder, as in `ampgen lint .`").into());
        } else if self.paths.is_empty() {
            self.paths.push(OUT_FOLDER.into());
        }

        let [opening, separator, closing] = self.format.frame(options.max_operands);
        let (mut summary, mut changed, mut unreadable, mut is_first) =
            (Summary::default(), 0, false, true);
        self.emit(&opening)?;
        for batch in files::find(&self.paths).chunks(BATCH) {
            let results: Vec<_> = batch
                .par_iter()
                .map(|found| self.check(found.as_ref().map_err(Clone::clone)?, &options))
                .collect();
            let (mut findings, mut failures) = (String::new(), Vec::new());
            for checked in results
                .into_iter()
                .filter_map(|result| result.map_err(|message| failures.push(message)).ok())
            {
                if !checked.findings.is_empty() && !std::mem::take(&mut is_first) {
                    findings += &separator;
                }
                findings += &checked.findings;
                summary.add(checked.summary);
                changed += usize::from(checked.is_changed);
                print(checked.product)?;
            }
            self.emit(&findings)?;
            unreadable |= !failures.is_empty();
            failures.into_iter().for_each(|message| Failure::from(message).print());
        }
        self.emit(&closing)?;
        self.conclude(summary, changed)?;

        if summary.files == 0 && !unreadable && !self.allow_empty {
            let reason = if summary.skipped > 0 {
                "no file is AMP"
            } else {
                "found no .html, .htm or .eml file"
            };
            return Err(format!("nothing to check: {reason}").into());
        }
        let fails_on_warnings =
            summary.warnings > 0 && (self.deny_warnings || config.lint.deny_warnings);
        Ok(if unreadable {
            Verdict::Trouble
        } else {
            Verdict::findings_if(
                summary.errors > 0 || fails_on_warnings || (self.diff && changed > 0),
            )
        })
    }

    fn check(&self, path: &Path, options: &Options) -> Result<Checked, String> {
        let (original, name) = (files::read(path)?, files::display(path));
        let wants_fix = (self.fix || self.diff) && !files::is_email(path, &original);
        let fixed = if wants_fix { files::fixed(&original, options)? } else { None };
        let bytes = fixed.as_ref().unwrap_or(&original);
        let mut product = Vec::new();
        if self.diff {
            product = fixed
                .as_ref()
                .map(|fixed| crate::report::diff(&name, &original, fixed))
                .unwrap_or_default();
        } else if self.fix && files::is_stdin(path) {
            product.clone_from(bytes);
        } else if fixed.is_some() {
            files::write::write_all([(path.to_owned(), &bytes[..])])?;
        }
        let report = files::lint(path, bytes, options)?;
        Ok(Checked {
            findings: self.format.file(&name, &report),
            summary: Summary::of(&report),
            product,
            is_changed: fixed.is_some(),
        })
    }

    /// Findings make way when stdout carries a diff or a document.
    fn emit(&self, text: &str) -> Outcome<()> {
        if self.diff || (self.fix && self.paths.iter().any(|path| files::is_stdin(path))) {
            remark(text);
            Ok(())
        } else if self.format == Format::Human {
            print_styled(text)
        } else {
            print(text)
        }
    }

    fn conclude(&self, summary: Summary, changed: usize) -> Outcome<()> {
        let line = match (self.diff, self.fix) {
            (true, _) => format!("Would fix {}. After that: {summary}\n", counted(changed, "file")),
            (_, true) => format!("Fixed {}. Now: {summary}\n", counted(changed, "file")),
            _ => format!("{summary}\n"),
        };
        if self.format == Format::Human {
            return self.emit(&line);
        }
        remark(&line);
        Ok(())
    }
}
