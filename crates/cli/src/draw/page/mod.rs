//! A scene, a brief or both as one HTML file. Its script only shows and hides what was drawn here.

mod brief;
mod player;

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{SIGNATURE, Scene, escaped, svg};
pub(crate) use brief::{Answers, Brief, Lead, Listing};

/// A page that plays a scene.
pub(crate) fn page(scene: &Scene) -> anyhow::Result<String> {
    let body = format!("<h1>{}</h1>\n{}", escaped(&scene.title), player::player(scene, None)?);
    Ok(document(&scene.title, "alone", &body))
}

/// A page that opens with a brief, and then plays the scene that it is about.
pub(crate) fn brief_page(brief: &Brief, scene: Option<&Scene>) -> anyhow::Result<String> {
    // Where no runs part, the first clash is what there is to see.
    let clash = |scene: &Scene| scene.runs[0].clashes.iter().map(|clash| clash.step).min();
    let player =
        scene.map(|scene| player::player(scene, clash(scene))).transpose()?.unwrap_or_default();
    let layout = if scene.is_some() { "split" } else { "alone" };
    let title = format!("{}: {}", brief.headline, brief.subject);
    Ok(document(&title, layout, &[brief.top(), player, brief.rest()].join("\n")))
}

/// Text as markup, in which no line ends inside a cell such as `(1, 2)`, a `--flag` or a rule's name.
fn prose(text: &str) -> String {
    static WHOLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\(-?\d+, -?\d+\)|--[a-z-]+|[Rr]ule [A-Z]\d").expect("it is our own")
    });
    WHOLE.replace_all(&escaped(text), r#"<span class="whole">$0</span>"#).into_owned()
}

fn document(title: &str, layout: &str, body: &str) -> String {
    format!(
        include_str!("page.html"),
        signature = SIGNATURE,
        title = escaped(title),
        style = [svg::STYLE, include_str!("page.css")].concat(),
        layout = layout,
        body = body,
        script = include_str!("player.js"),
    )
}
