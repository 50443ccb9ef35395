//! `plinth settings`: the table of settings, as Markdown so that the manual can hold it as it is.

use std::io::Write;

use anyhow::Result;

pub fn list(out: &mut impl Write) -> Result<()> {
    writeln!(out, "| Variable | Values | Default | Meaning |\n|---|---|---|---|")?;
    for setting in plinth_settings::TABLE {
        let (variable, valid, meaning) = (setting.variable, (setting.valid)(), setting.meaning);
        let default = if setting.default.is_empty() { "unset" } else { setting.default };
        writeln!(out, "| `{variable}` | {valid} | {default} | {meaning} |")?;
    }
    Ok(())
}
