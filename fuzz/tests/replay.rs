//! Replays the committed corpus and every saved finding, through the targets' own functions.

use std::fs;
use std::path::{Path, PathBuf};

use gridjudge_matrix as matrix;

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn replay(target: &str, file: &Path) {
    let data = fs::read(file).unwrap();
    match target {
        "cleaner-text" => matrix::check_cleaner_text(&data),
        "warp-robot-text" => matrix::check_warp_robot_text(&data),
        "sudoku-text" => matrix::check_sudoku_text(&data),
        "reader" => gridjudge::check_reader(&data),
        "description" => gridjudge_description::check_description(&data),
        problem if file.extension().is_some_and(|extension| extension == "in") => {
            let mut readings = matrix::all();
            readings.retain(|lanes| lanes.problem() == problem);
            let replay = |lanes: &dyn matrix::Lanes| lanes.replay(str::from_utf8(&data).unwrap());
            assert!(readings.iter().map(|lanes| replay(&**lanes).unwrap()).sum::<usize>() > 0);
        }
        problem => matrix::fuzz(problem, &data),
    }
}

#[test]
fn the_corpus_and_the_findings_pass() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for source in files(&root.join("fuzz_targets")) {
        let target = source.file_stem().unwrap().to_string_lossy().replace('_', "-");
        let corpus = files(&root.join("corpus").join(&target));
        assert!(!corpus.is_empty(), "{target} has no corpus");
        for file in corpus.into_iter().chain(files(&root.join("findings").join(&target))) {
            println!("{}", file.display());
            replay(&target, &file);
        }
    }
}
