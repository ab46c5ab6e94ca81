//! A scene as one HTML file. Its script only shows and hides what was drawn here.

use anyhow::ensure;
use serde_json::{Value, json};

use super::scene::{Look, Run, Scene, Tile, Window};
use super::{HEADINGS, SIGNATURE, escaped, svg};

const MOST_CELLS: usize = 10_000;
const MOST_MOVES: usize = 100_000;

/// `facts` are headed blocks of text, shown below the picture.
pub(crate) fn page(scene: &Scene, facts: &[(String, String)]) -> anyhow::Result<String> {
    let moves = scene.runs.iter().map(|run| run.moves.len()).max().unwrap_or_default();
    let cells = scene.tiles.len();
    ensure!(
        cells <= MOST_CELLS && moves <= MOST_MOVES,
        "a page holds up to {MOST_CELLS} cells and {MOST_MOVES} steps, and this has {cells} and \
         {moves}; --svg draws a cropped view"
    );
    let window = scene.window(scene.rows, scene.columns);
    let summary = escaped(&scene.runs[0].summary.join("\n"));
    let figures: String = scene.runs.iter().map(|run| figure(scene, run, &window)).collect();
    let entry = |(sample, meaning)| {
        format!(
            r#"<li><svg class="scene" viewBox="-2 -2 44 44" aria-hidden="true">{sample}</svg>{meaning}</li>"#
        )
    };
    let legend: String = svg::legend(scene).into_iter().map(entry).collect();
    let fact = |(name, text): &(String, String)| {
        format!("<section><h2>{}</h2><pre>\n{}</pre></section>", escaped(name), escaped(text))
    };
    let runs: Vec<_> = scene.runs.iter().map(|run| steps(scene, run, &window)).collect();
    // No `<` is left to close the script early.
    let data = json!({"parting": scene.parting, "runs": runs}).to_string().replace('<', "\\u003c");

    Ok(format!(
        include_str!("page.html"),
        signature = SIGNATURE,
        title = escaped(&scene.title),
        style = [svg::STYLE, include_str!("page.css")].concat(),
        summary = summary,
        figures = figures,
        legend = legend,
        facts = facts.iter().map(fact).collect::<String>(),
        data = data,
        script = include_str!("player.js"),
    ))
}

fn figure(scene: &Scene, run: &Run, window: &Window) -> String {
    let [left, top, width, height] = svg::view(window);
    // Text must stay legible, so a large board with values scrolls where another would shrink.
    let least_cell = match scene.look {
        Look::Path { .. }
            if scene.has(|tile| matches!(tile, Tile::Value(value) if value.len() > 3)) =>
        {
            48
        }
        Look::Path { .. } => 28,
        _ => 12,
    };
    let (least, most) = (width * least_cell / svg::UNIT, width * 8 / 5);
    let name = if scene.runs.len() > 1 {
        format!("<h2>{}</h2>", escaped(&run.name))
    } else {
        String::new()
    };
    let cursor = format!(r#"<g class="cursor">{}</g>"#, svg::cursor(scene));
    let sheets = svg::picture(scene, run, window, |_| String::new(), &cursor);
    // One element for each sheet, so that the browser need not repaint those that never change.
    let sheets = sheets.map(|sheet| {
        format!(r#"<svg class="scene" viewBox="{left} {top} {width} {height}">{sheet}</svg>"#)
    });
    format!(
        include_str!("figure.html"),
        name = name,
        label = escaped(&scene.title),
        style = format!("min-width:{least}px;max-width:min({most}px,{}vh)", 58 * width / height),
        sheets = sheets.join("\n"),
    )
}

/// What the player needs: see the types in `player.js`.
fn steps(scene: &Scene, run: &Run, window: &Window) -> Value {
    let mut sayings = Vec::new();
    let steps = run.moves.iter().zip(svg::marks(scene, run, window)).map(|(step, marks)| {
        let facing = if scene.is_robot() {
            format!(" Facing {}.", HEADINGS[usize::from(step.heading)])
        } else {
            String::new()
        };
        let saying = (step.rule, step.words.to_owned() + &facing);
        let index = sayings.iter().position(|known| *known == saying).unwrap_or_else(|| {
            sayings.push(saying);
            sayings.len() - 1
        });
        let (x, y) = svg::centre(step.to);
        let marks: Vec<_> = marks.into_iter().map(|(layer, path)| (layer as usize, path)).collect();
        json!([x, y, 90 * u32::from(step.heading), step.count, index, marks])
    });
    let steps: Vec<_> = steps.collect();
    let counted = match scene.look {
        Look::Robot { .. } => "Cleaned",
        Look::Path { .. } => "Values",
        Look::Boxes { .. } => "Repeats",
    };
    json!({"counted": counted, "sayings": sayings, "steps": steps})
}
