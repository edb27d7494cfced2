//! Where references are: in their registers, in slots of the frame, or both.

use smallvec::SmallVec;

/// Where a reference's current value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Home {
    pub in_reg: bool,
    pub slot: Option<u32>,
}

pub(super) const IN_REG: Home = Home {
    in_reg: true,
    slot: None,
};

/// The homes of a block's live references, in the order of its live-in set.
#[derive(Clone, Copy, Default)]
pub(super) struct State<Homes = Vec<Home>> {
    pub homes: Homes,
    /// Which of the first 64 slots are known to hold zero.
    pub zeros: u64,
}

impl State {
    /// Becomes the arrangement of `count` references that costs these edges least.
    pub fn meet<'a>(&mut self, mut edges: impl Iterator<Item = State<&'a [Home]>>, count: usize) {
        self.homes.clear();
        let Some(first) = edges.next() else {
            self.homes.resize(count, IN_REG);
            self.zeros = 0;
            return;
        };
        self.homes.extend_from_slice(first.homes);
        self.zeros = first.zeros;
        for other in edges {
            self.zeros &= other.zeros;
            for (home, other) in self.homes.iter_mut().zip(other.homes) {
                home.slot = home.slot.filter(|_| other.slot.is_some());
                home.in_reg = home.in_reg && other.in_reg || home.slot.is_none();
            }
        }
    }
}

/// Slot numbers. Most frames have few.
pub(super) type Slots = SmallVec<u32, 16>;

/// Keeps the slots that are below `limit`, and replaces the rest with the lowest free ones.
pub(super) fn packed(slots: impl Iterator<Item = Option<u32>> + Clone, limit: u32) -> Slots {
    let kept = slots.map(|slot| slot.filter(|&slot| slot < limit));
    let mut taken: Slots = kept.clone().flatten().collect();
    taken.sort_unstable();
    let mut free = (0..).filter(|slot| taken.binary_search(slot).is_err());
    kept.map(|slot| slot.or_else(|| free.next()).unwrap_or_default())
        .collect()
}
