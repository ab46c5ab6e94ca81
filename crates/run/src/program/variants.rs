//! Other builds of a source, which show more of a failure and are never judged.

use std::env;
use std::path::PathBuf;

use super::build::Solution;
use super::compile::Build;
use super::{Program, valgrind};
use crate::edits::{Edit, Editor, switched};
use crate::guard_status;
use crate::languages::CompileError;
use crate::trace::{self, Tracer};

/// How often a build is tried again, without the edits that its compiler refused.
const RETRIES: usize = 2;

impl Solution<'_> {
    /// A build with sanitizers, or with lines where its language has none, if that compiles.
    ///
    /// # Errors
    ///
    /// If this machine cannot build it.
    pub fn build_sanitized(&self) -> anyhow::Result<Option<Program>> {
        if_compiled(self.build(true))
    }

    /// A build that reports its writes, if its language has a way and the result compiles.
    ///
    /// # Errors
    ///
    /// If this machine cannot build it.
    pub fn build_marked(&self) -> anyhow::Result<Option<Program>> {
        let Some(marker) = &self.language.clues.marker else { return Ok(None) };
        let (text, sites) = marker.rewrite(&self.source);
        if_compiled(self.with(text).build(false).map(|program| Program { sites, ..program }))
    }

    /// A build whose observed runs give the variables of this line, if its language needs one for
    /// that and the result compiles.
    ///
    /// # Errors
    ///
    /// If this machine cannot build it.
    pub fn build_noting(&self, line: usize) -> anyhow::Result<Option<Program>> {
        let text = self.language.clues.noter.and_then(|noter| noter(&self.source, line));
        text.map_or(Ok(None), |text| if_compiled(self.with(text).build(false)))
    }

    /// A build that reports its steps, if its language has a way and the result compiles.
    ///
    /// # Errors
    ///
    /// If this machine cannot build it.
    pub fn build_traced(&self) -> anyhow::Result<Option<Program>> {
        match self.language.clues.tracer {
            None => Ok(None),
            Some(Tracer::Hook { name, text, path_variable }) => {
                let mut program = self.build(false)?;
                let others = env::var_os(path_variable).unwrap_or_default();
                let folders = [PathBuf::from(".")].into_iter().chain(env::split_paths(&others));
                program.setup.environment.push((path_variable, env::join_paths(folders)?));
                program.setup.files.push((name, text.to_owned()));
                Ok(Some(program))
            }
            Some(Tracer::Conditions) => {
                let (text, branches) = trace::rewrite(&self.source);
                let traced = self.with(text).build(false);
                if_compiled(traced.map(|program| Program { branches, ..program }))
            }
        }
    }

    /// A build that can make any of its [edits](Program::edits). Nobody has read that code, so
    /// there is none without the guard.
    ///
    /// # Errors
    ///
    /// If this machine cannot build it.
    pub fn build_edited(&self) -> anyhow::Result<Option<Program>> {
        let is_guarded = self.settings.is_guarded && guard_status().is_ok();
        match self.language.clues.editor.filter(|_| is_guarded) {
            None => Ok(None),
            Some(editor @ Editor::Reloaded) => {
                let program = Self { is_edited: true, ..self.clone() }.build(false)?;
                let edits = editor.edits(&self.source.with(program.setup.files[0].1.clone()));
                Ok(Some(Program { edits, ..program }))
            }
            Some(editor @ Editor::Switched { .. }) => {
                if_compiled(self.switched(editor.edits(&self.source)))
            }
        }
    }

    /// A build that runs under Valgrind, if its language needs that and this machine has it.
    ///
    /// # Errors
    ///
    /// If this machine cannot build it.
    pub fn build_for_valgrind(&self) -> anyhow::Result<Option<Program>> {
        match valgrind::recipe(self.recipe(false)?).filter(|_| self.needs_sanitizer()) {
            Some(recipe) => if_compiled(self.built(&recipe, false).map(|(program, _)| program)),
            None => Ok(None),
        }
    }

    fn switched(&self, mut edits: Vec<Edit>) -> anyhow::Result<Program> {
        let (attempt, _) = Build::record(&self.built(&self.recipe(false)?, false)?.1)?;
        let mut retries = 0..RETRIES;
        loop {
            let edited =
                Self { is_edited: true, ..self.with(switched::rewrite(&self.source, &edits)) };
            let mut recipe = edited.recipe(false)?;
            recipe.builds = vec![recipe.builds.swap_remove(attempt)];
            let error = match edited.built(&recipe, false) {
                Ok((program, _)) => return Ok(Program { edits, ..program }),
                Err(error) => error,
            };
            let Some(CompileError(words)) = error.downcast_ref() else { return Err(error) };
            let (count, lines) = (edits.len(), self.language.clues.blamed(&self.shown_name, words));
            edits = switched::without(edits, &edited.source.text, &lines);
            if edits.len() == count || retries.next().is_none() {
                return Err(error);
            }
        }
    }

    fn with(&self, text: String) -> Self {
        Self { source: self.source.with(text), ..self.clone() }
    }
}

impl Program {
    /// Only a build that was made for them has any.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The name and the text of a file that makes a run take the edit with this index.
    pub fn edit_file(&self, index: usize) -> (&'static str, String) {
        let (name, text) = &self.setup.files[0];
        match self.language.and_then(|language| language.clues.editor) {
            Some(Editor::Switched { .. }) => (switched::FILE, (index + 1).to_string()),
            _ => (name, self.edits[index].applied(text, 0..text.len())),
        }
    }
}

/// The source did compile, so an error in a copy is ours.
fn if_compiled(built: anyhow::Result<Program>) -> anyhow::Result<Option<Program>> {
    match built {
        Err(error) if error.is::<CompileError>() => Ok(None),
        built => built.map(Some),
    }
}
