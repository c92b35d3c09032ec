//! Sets a pod's demand against the devices that one node reaches.

use std::sync::Arc;

use itertools::Itertools;
use k8s_openapi::api::resource::v1::Device;

use super::{
    DynamicResources,
    catalog::{Catalog, Offer, Pool, Selector, Taken},
    cel::Fault,
    demand::{Choice, Demand},
    search::{Fit, Halt, MAX_DEVICES_PER_CLAIM, MAX_STEPS, Numbering, Pick, Search, Traits},
};
use crate::model::{Cluster, Pod, device_claim};

pub enum Outcome {
    Allocated(Vec<Pick>),
    Unmet,
    /// Unmet, after passing over an invalid pool.
    InvalidPool,
    GaveUp,
    Error(String),
}

pub struct Allocator<'a> {
    plugin: &'a DynamicResources,
    pod: &'a Pod,
    pub demand: Demand<'a>,
    pub catalog: Arc<Catalog>,
    taken: Arc<Taken>,
}

/// The usable devices of one node, and what came of searching them.
pub struct Trial<'a> {
    pub offers: Vec<Offer<'a>>,
    pub traits: Vec<Traits>,
    /// Pools whose devices were left out, and why.
    pub passed_over: Vec<String>,
    pub outcome: Outcome,
    pub doubt: Option<String>,
}

impl<'a> Allocator<'a> {
    /// The error is why no node can fit.
    pub fn new(
        plugin: &'a DynamicResources,
        cluster: &'a Cluster,
        pod: &'a Pod,
    ) -> Result<Self, String> {
        let demand = Demand::of(plugin, cluster, pod)?;
        Ok(Self {
            plugin,
            pod,
            demand,
            catalog: Catalog::of(cluster),
            taken: Taken::of(cluster),
        })
    }

    pub fn try_slices(&self, slices: &[usize]) -> Trial<'_> {
        let skips = self.plugin.skips_broken_pools;
        let pools = self.catalog.pools(slices, skips);
        let (usable, broken): (Vec<_>, Vec<_>) = pools
            .iter()
            .partition(|pool| pool.duplicate.is_none() && !(skips && pool.is_incomplete));
        let offers = usable
            .iter()
            .flat_map(|pool| pool.offers.iter().copied())
            .collect_vec();
        let mut doubt = None;
        let traits = self.traits(&offers, &mut doubt);
        let invalid = broken.iter().find(|pool| !(skips && pool.is_incomplete));
        let mut search = Search::new(&self.demand, &traits, invalid.is_some() && !skips);
        let found = self
            .check_before_search(&pools, &offers, &traits)
            .map(|()| search.meet(0));
        let outcome = match found {
            Err(message) => Outcome::Error(message),
            Ok(Ok(true)) => Outcome::Allocated(std::mem::take(&mut search.picks)),
            Ok(Ok(false)) if skips && invalid.is_some() => Outcome::InvalidPool,
            Ok(Ok(false)) => Outcome::Unmet,
            Ok(Err(Halt::Bound)) => Outcome::GaveUp,
            Ok(Err(Halt::Selector(pick))) => Outcome::Error(self.selector_error(pick, &offers)),
            Ok(Err(Halt::Constraint(Pick { choice, device }))) => {
                let Offer { slice, device, .. } = offers[device];
                Outcome::Error(format!(
                    "{}: cannot add device {}/{}/{} because a claim constraint would not be satisfied",
                    self.subject(&self.demand.choices[choice]),
                    slice.driver,
                    slice.pool.name,
                    device.name
                ))
            }
            Ok(Err(Halt::InvalidPool)) => {
                Outcome::Error(invalid.map(|pool| defect(pool)).unwrap_or_default())
            }
        };
        let has_hazard =
            invalid.is_some() && !skips || traits.iter().any(|it| it.fits.contains(&Fit::Broken));
        let doubt = if let Outcome::GaveUp = outcome {
            Some(format!(
                "The search for devices was given up after {MAX_STEPS} steps, so these pods may fit after all"
            ))
        } else if doubt.is_some() {
            doubt
        } else if search.met_fallback_flaw {
            Some(
                "For mode All in a fallback of firstAvailable, kube-scheduler 1.34 takes one device and then goes on \
                 with the first alternative. That flaw is reproduced, in other releases too, for"
                    .into(),
            )
        } else if search.may_time_out {
            Some(
                "The real scheduler tries every order of devices, and may time out on some nodes for these pods".into(),
            )
        } else {
            (has_hazard && pools.len() > 1).then(|| {
                "A node has an invalid pool, or a device on which a selector fails. The real scheduler takes pools in \
                 random order, so it may or may not run into that error for these pods"
                    .into()
            })
        };
        Trial {
            offers,
            traits,
            passed_over: broken.into_iter().map(defect).collect(),
            outcome,
            doubt,
        }
    }

    fn traits(&self, offers: &[Offer<'_>], doubt: &mut Option<String>) -> Vec<Traits> {
        let mut numbering = Numbering::new();
        let describe = |offer: &Offer<'_>| {
            let fit = |choice| match first_objection(choice, offer) {
                None => {
                    if let Some(feature) = unmodelled_feature(offer.device) {
                        doubt.get_or_insert_with(|| {
                            format!("Devices that these pods could get use {feature}, which is not modelled")
                        });
                    }
                    Fit::Yes
                }
                Some((_, _, None)) => Fit::No,
                Some((_, _, Some(Fault::Runtime(_)))) => Fit::Broken,
                Some((_, selector, Some(Fault::Unknown(why)))) => {
                    let source = selector.source.split_whitespace().join(" ");
                    doubt.get_or_insert_with(|| {
                        format!("The device selector `{source:.80}` {why}. It is taken not to match, so these pods may get another answer")
                    });
                    Fit::No
                }
            };
            let value = |name: &&str| {
                let attributes = offer.device.attributes.as_ref()?;
                let unqualified = || name.strip_prefix(&offer.slice.driver)?.strip_prefix('/');
                let it = attributes
                    .get(*name)
                    .or_else(|| attributes.get(unqualified()?))?;
                Some(numbering.number((it.bool, it.int, it.string.clone(), it.version.clone())))
            };
            Traits {
                is_taken: self.taken.contains(offer),
                fits: self.demand.choices.iter().map(fit).collect(),
                values: self.demand.constraints.iter().map(value).collect(),
            }
        };
        offers.iter().map(describe).collect()
    }

    fn claim_key(&self, claim: usize) -> String {
        format!(
            "{}/{}",
            self.pod.meta.namespace,
            device_claim::name(self.demand.unallocated[claim])
        )
    }

    fn subject(&self, choice: &Choice<'_>) -> String {
        let own_name = choice.name.rsplit('/').next().unwrap_or_default();
        format!("claim {}, request {own_name}", self.claim_key(choice.claim))
    }

    fn selector_error(&self, Pick { choice, device }: Pick, offers: &[Offer<'_>]) -> String {
        let choice = &self.demand.choices[choice];
        let Some((at, _, Some(Fault::Runtime(cause)))) = first_objection(choice, &offers[device])
        else {
            return String::new();
        };
        match at.checked_sub(choice.class_selectors.len()) {
            None => format!(
                "class {}: selector #{at}: CEL runtime error: {cause}",
                choice.class
            ),
            Some(at) => format!(
                "claim {}: selector #{at}: CEL runtime error: {cause}",
                self.claim_key(choice.claim)
            ),
        }
    }

    /// The errors that do not depend on which devices are free.
    fn check_before_search(
        &self,
        pools: &[Pool<'_>],
        offers: &[Offer<'_>],
        traits: &[Traits],
    ) -> Result<(), String> {
        let mut least = vec![0usize; self.demand.unallocated.len()];
        for choices in &self.demand.requests {
            let sizes: Vec<_> = choices
                .clone()
                .map(|choice| self.size(choice, pools, offers, traits))
                .try_collect()?;
            if let (Some(choice), Some(&size)) =
                (self.demand.choices.get(choices.start), sizes.iter().min())
            {
                least[choice.claim] = least[choice.claim].saturating_add(size);
            }
        }
        least.iter().find_position(|&&size| size > MAX_DEVICES_PER_CLAIM).map_or(Ok(()), |(claim, size)| {
            let (claim, limit) = (self.claim_key(claim), MAX_DEVICES_PER_CLAIM);
            Err(format!("claim {claim}: number of requested devices {size} exceeds the claim limit of {limit}"))
        })
    }

    /// How many devices the choice takes.
    fn size(
        &self,
        choice: usize,
        pools: &[Pool<'_>],
        offers: &[Offer<'_>],
        traits: &[Traits],
    ) -> Result<usize, String> {
        let wanted = &self.demand.choices[choice];
        if wanted.admin_access.is_some() && !self.plugin.allows_admin_access {
            return Err(format!(
                "{}: admin access is requested, but the feature is disabled",
                self.subject(wanted)
            ));
        }
        if let Some(count) = wanted.count {
            return Ok(count);
        }
        if let Some(pool) = pools
            .iter()
            .find(|pool| pool.is_incomplete || pool.duplicate.is_some())
        {
            let ((driver, name), state) = (
                pool.id,
                if pool.is_incomplete {
                    "being updated"
                } else {
                    "invalid"
                },
            );
            let subject = self.subject(wanted);
            return Err(format!(
                "{subject}: asks for all devices, but resource pool {driver}/{name} is currently {state}"
            ));
        }
        match traits.iter().position(|it| it.fits[choice] == Fit::Broken) {
            Some(device) => Err(self.selector_error(Pick { choice, device }, offers)),
            None => Ok(traits
                .iter()
                .filter(|it| it.fits[choice] == Fit::Yes)
                .count()),
        }
    }
}

/// The first selector that does not select the device, with its position and any fault. The class's come first.
fn first_objection<'a>(
    choice: &'a Choice<'_>,
    offer: &Offer<'_>,
) -> Option<(usize, &'a Selector, Option<&'a Fault>)> {
    choice
        .class_selectors
        .iter()
        .chain(&choice.own_selectors)
        .enumerate()
        .find_map(|(at, selector)| {
            let answer = selector.selects(offer);
            (*answer != Ok(true)).then_some((at, &**selector, answer.as_ref().err()))
        })
}

fn defect(pool: &Pool<'_>) -> String {
    match pool.duplicate {
        Some(name) => format!(
            "pool {} is invalid: duplicate device name {name}",
            pool.id.1
        ),
        None => format!("pool {} lacks some of its slices", pool.id.1),
    }
}

fn unmodelled_feature(device: &Device) -> Option<&'static str> {
    fn has_any<T>(list: &Option<Vec<T>>) -> bool {
        list.as_ref().is_some_and(|list| !list.is_empty())
    }
    let features = [
        (has_any(&device.consumes_counters), "partitioning"),
        (has_any(&device.taints), "device tainting"),
        (
            device.allow_multiple_allocations == Some(true),
            "consumable capacity",
        ),
        (
            has_any(&device.binding_conditions) || device.binds_to_node == Some(true),
            "conditional binding",
        ),
    ];
    features
        .into_iter()
        .find_map(|(is_used, feature)| is_used.then_some(feature))
}
