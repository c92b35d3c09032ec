//! Finds pods by label, namespace, owner, claim or affinity term.

use std::sync::Arc;

use super::Cluster;
use crate::model::{
    CowVec, ForkMap, Key, LayeredMap, Pod, PodId, PodTerm, Selector, Symbol,
    labels::is_job_identity,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(u32);

/// A pod affinity term, with the namespace of the pods that carry it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeldTerm {
    pub term: PodTerm,
    pub namespace: Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tag {
    Label(Symbol, Symbol),
    Namespace(Symbol),
    Owner { kind: Symbol, key: Key },
    Claim(Key),
    Term(TermId),
}

#[derive(Clone, Debug, Default)]
pub struct PodIndex {
    /// Each list is sorted.
    tagged: LayeredMap<Tag, Arc<Vec<PodId>>>,
    terms: CowVec<Arc<HeldTerm>>,
    term_ids: ForkMap<Arc<HeldTerm>, TermId>,
    terms_of_shape: LayeredMap<(usize, Symbol), Arc<[TermId]>>,
    terms_by_target: ForkMap<Target, Vec<TermId>>,
    has_term_about_jobs: bool,
}

/// The label under which an index files a selector; `None` for one that requires no label.
pub type Target = Option<(Symbol, Symbol)>;

/// Where to file a selector, so that `targets_of_pod` finds it for every pod that it matches.
pub fn targets_of_selector(selector: &Selector) -> Vec<Target> {
    match selector.required_labels().next() {
        Some((key, values)) => values.iter().map(|&value| Some((key, value))).collect(),
        None => vec![None],
    }
}

pub fn targets_of_pod(pod: &Pod) -> impl Iterator<Item = Target> {
    pod.labels().pairs().iter().copied().map(Some).chain([None])
}

impl PodIndex {
    pub fn get(&self, tag: Tag) -> &[PodId] {
        self.tagged.get(&tag).map_or(&[], |pods| pods)
    }

    pub fn record(&mut self, id: PodId, pod: &Pod, present: bool) {
        let namespace = pod.meta.namespace;
        let terms = (!pod.shape.pod_terms.is_empty()).then(|| self.intern_terms(pod));
        let labels = pod
            .labels()
            .pairs()
            .iter()
            .map(|&(key, value)| Tag::Label(key, value));
        let owner = pod.meta.controller().map(|owner| Tag::Owner {
            kind: owner.kind,
            key: Key {
                namespace,
                name: owner.name,
            },
        });
        let claims = pod
            .spec()
            .volumes
            .iter()
            .filter_map(|volume| volume.persistent_volume_claim.as_ref());
        let claims = claims.map(|claim| {
            Tag::Claim(Key {
                namespace,
                name: Symbol::from(&claim.claim_name),
            })
        });
        let terms = terms
            .iter()
            .flat_map(|terms| terms.iter())
            .map(|&term| Tag::Term(term));
        for tag in labels
            .chain([Tag::Namespace(namespace)])
            .chain(owner)
            .chain(claims)
            .chain(terms)
        {
            let pods = Arc::make_mut(self.tagged.get_or_insert_with(tag, Arc::default));
            let found = if pods.last().is_none_or(|&last| last < id) {
                Err(pods.len())
            } else {
                pods.binary_search(&id)
            };
            match (found, present) {
                (Err(place), true) => pods.insert(place, id),
                (Ok(place), false) => drop(pods.remove(place)),
                _ => {}
            }
        }
    }

    fn intern_terms(&mut self, pod: &Pod) -> Arc<[TermId]> {
        let (shape, namespace) = (pod.shape.id(), pod.meta.namespace);
        if let Some(known) = self.terms_of_shape.get(&(shape, namespace)) {
            return known.clone();
        }
        let ids: Arc<[_]> = pod
            .shape
            .pod_terms
            .iter()
            .map(|term| {
                self.intern(HeldTerm {
                    term: term.clone(),
                    namespace,
                })
            })
            .collect();
        self.terms_of_shape
            .set((shape, namespace), Some(ids.clone()));
        ids
    }

    fn intern(&mut self, held: HeldTerm) -> TermId {
        if let Some(&id) = self.term_ids.get(&held) {
            return id;
        }
        let (id, held) = (TermId(self.terms.len() as u32), Arc::new(held));
        for target in targets_of_selector(&held.term.selector) {
            self.terms_by_target.entry(target).or_default().push(id);
        }
        self.has_term_about_jobs |= held
            .term
            .selector
            .0
            .iter()
            .any(|wanted| is_job_identity(&wanted.key));
        self.terms.push(held.clone());
        self.term_ids.insert(held, id);
        id
    }

    pub fn term(&self, id: TermId) -> &HeldTerm {
        &self.terms[id.0 as usize]
    }

    /// The shortest lists that together hold every pod that can match; `None` if the index is of no help.
    pub fn narrowest(
        &self,
        namespaces: Option<&[Symbol]>,
        selector: &Selector,
    ) -> Option<Vec<&[PodId]>> {
        let by_label = selector.required_labels().map(|(key, values)| {
            values
                .iter()
                .map(|&value| self.get(Tag::Label(key, value)))
                .collect()
        });
        let by_namespace = namespaces.map(|names| {
            names
                .iter()
                .map(|&name| self.get(Tag::Namespace(name)))
                .collect()
        });
        by_label
            .chain(by_namespace)
            .min_by_key(|lists: &Vec<&[PodId]>| lists.iter().map(|pods| pods.len()).sum::<usize>())
    }
}

impl Cluster {
    /// Whether an affinity term of any pod seen so far selects pods by their Job.
    pub(crate) fn has_term_about_jobs(&self) -> bool {
        self.pods.index.has_term_about_jobs
    }

    /// The affinity terms, of any pod seen so far, that select this pod.
    pub(crate) fn terms_selecting(&self, pod: &Pod) -> Vec<(TermId, &HeldTerm)> {
        let index = &self.pods.index;
        let candidates = targets_of_pod(pod)
            .filter_map(|target| index.terms_by_target.get(&target))
            .flatten();
        let mut selecting: Vec<_> = candidates
            .map(|&id| (id, index.term(id)))
            .filter(|(_, held)| self.term_selects(&held.term, held.namespace, pod))
            .collect();
        selecting.sort_by_key(|&(id, _)| id);
        selecting.dedup_by_key(|&mut (id, _)| id);
        selecting
    }

    /// Whether a term that a placed pod carries in the namespace `holder` selects this pod.
    pub(crate) fn term_selects(&self, term: &PodTerm, holder: Symbol, pod: &Pod) -> bool {
        let namespace = pod.meta.namespace;
        let selects_namespace =
            |selector: &Selector| selector.matches(&self.namespace_labels(namespace));
        term.selector.matches(pod.labels())
            && (term.listed_namespaces(&holder).contains(&namespace)
                || term
                    .namespace_selector
                    .as_ref()
                    .is_some_and(selects_namespace))
    }
}
