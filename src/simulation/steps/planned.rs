//! The steps that `plan` derives from those it was given.

use itertools::Itertools;

use super::{
    Step,
    grammar::{Addition, Command, Delete, Drain, Edit, Nodes, Upgrade},
    shell_line,
};
use crate::model::{Kind, Labels, Requirement, Selector, Test};

/// The label that tells the planned nodes from the ones that they are copies of.
const PLANNED: &str = "schedsim/new";

impl Command {
    /// The selector of a step that takes nodes out of use.
    fn retiring_selector(&mut self) -> Option<&mut Selector> {
        match self {
            Self::Cordon(Nodes { selector, .. })
            | Self::Drain(Drain {
                nodes: Nodes { selector, .. },
                ..
            })
            | Self::Upgrade(Upgrade { selector, .. }) => selector.as_mut(),
            Self::Taint(Edit { words, filter, .. })
                if !words.iter().any(|word| word.ends_with('-')) =>
            {
                filter.selector.as_mut()
            }
            Self::Delete(Delete {
                targets, filter, ..
            }) if targets.iter().all(|word| Kind::NODE.answers_to(word)) => {
                filter.selector.as_mut()
            }
            _ => None,
        }
    }
}

impl Step {
    /// This `add node` step with another count.
    pub fn with_count(&self, count: usize) -> Self {
        let mut step = self.clone();
        if let Command::Add(Addition::Node(options)) = &mut step.command {
            options.count = count.try_into().unwrap_or(u32::MAX);
            let count = count.to_string();
            let labels = options.label.iter().flat_map(|label| ["--label", label]);
            let words = ["add", "node", "--like", &options.like, "--count", &count];
            step.text = shell_line(&words.into_iter().chain(labels).collect_vec());
        }
        step
    }

    /// This `add node` step and the steps after it, changed so that `drain -l pool=old` and the like pass over the new
    /// nodes, which have these labels.
    pub fn spared_by(&self, steps: &[Self], labels: &Labels) -> (Self, Vec<Self>) {
        let (mut addition, mut steps) = (self.clone(), steps.to_vec());
        let changed = steps
            .iter_mut()
            .filter_map(|step| step.pass_over_planned(labels))
            .count();
        if let Command::Add(Addition::Node(options)) = &mut addition.command {
            options
                .label
                .extend((changed > 0).then(|| format!("{PLANNED}=true")));
        }
        (addition, steps)
    }

    /// `None` if there is no need.
    fn pass_over_planned(&mut self, labels: &Labels) -> Option<()> {
        let selector = self
            .command
            .retiring_selector()
            .filter(|selector| selector.matches(labels))?;
        let mut words = shlex::split(&self.text)?;
        let flag = words
            .iter()
            .position(|word| word.starts_with("-l") || word.starts_with("--selector"))?;
        let value = flag + usize::from(words[flag] == "-l" || words[flag] == "--selector");
        *words.get_mut(value)? += &format!(",!{PLANNED}");
        selector.require(Requirement {
            key: PLANNED.into(),
            test: Test::DoesNotExist,
        });
        self.text = shell_line(&words);
        Some(())
    }
}
