//! A scene, a brief or both as one HTML file. Its script only shows and hides what was drawn here.

mod brief;
mod player;

use super::{SIGNATURE, Scene, escaped, svg};
pub(crate) use brief::{Answers, Brief, Listing};

/// A page that plays a scene.
pub(crate) fn page(scene: &Scene) -> anyhow::Result<String> {
    let body = format!("<h1>{}</h1>\n{}", escaped(&scene.title), player::player(scene)?);
    Ok(document(&scene.title, "alone", &body))
}

/// A page that opens with a brief, and then plays the scene that it is about.
pub(crate) fn brief_page(brief: &Brief, scene: Option<&Scene>) -> anyhow::Result<String> {
    let player = scene.map(player::player).transpose()?.unwrap_or_default();
    let layout = if scene.is_some() { "split" } else { "alone" };
    let title = format!("{}: {}", brief.headline, brief.subject);
    Ok(document(&title, layout, &[brief.top(), player, brief.rest()].join("\n")))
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
