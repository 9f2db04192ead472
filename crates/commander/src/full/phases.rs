//! Opening, middle game and end game.

use defilade_base::{Draws, Tick};
use defilade_model::{GamePhase, Setting, Temperament};
use serde::{Deserialize, Serialize};

use super::words;

/// Marches and fights are allowed this many times what they should take.
const SAFETY: f32 = 1.25;
/// The opening takes at most this share of the time to spare.
const OPENING_SHARE: f32 = 0.35;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Phases {
    pub phase: GamePhase,
    /// No attack begins before this.
    pub not_before: Tick,
    skips_middle: bool,
    /// When the opening ends without contact, and when the end game must begin. Neither is known before the first plan.
    opening_ends: Tick,
    end_begins: Tick,
    needed_s: f32,
}

impl Phases {
    /// The first phase, with the reason for it.
    pub fn new(temperament: &Temperament, seed: u64) -> (Self, String) {
        let mut draws = Draws::new(seed, "phases");
        let [skips_opening, skips_middle] =
            [temperament.skip_opening, temperament.skip_middle].map(|chance| draws.chance(chance));
        let (phase, reason) = match (skips_opening, skips_middle) {
            (false, _) => (GamePhase::Opening, "the battle begins"),
            (true, false) => (GamePhase::Middle, "it skips the opening, and is ready to fight at once"),
            (true, true) => (GamePhase::End, "it stakes all on a lightning battle"),
        };
        let phases = Self {
            phase,
            not_before: Tick(0),
            skips_middle,
            opening_ends: Tick::NEVER,
            end_begins: Tick::NEVER,
            needed_s: 0.0,
        };
        (phases, reason.to_owned())
    }

    /// Sets the clock by the time that the objectives need.
    pub fn budget(&mut self, setting: &Setting, now: Tick, time_limit: Tick, needed_s: f32) {
        let kept_s = SAFETY * needed_s + 60.0 * setting.catalog.staff.margin_min;
        (self.end_begins, self.needed_s) = (Tick(time_limit.0.saturating_sub(kept_s as u32)), needed_s);
        if self.opening_ends == Tick::NEVER {
            self.opening_ends = now.after((OPENING_SHARE * self.end_begins.since(now) as f32) as u32);
        }
    }

    /// Whether attacks wait for word of the enemy.
    pub fn holds_back(&self, now: Tick) -> bool {
        self.phase == GamePhase::Opening || now < self.not_before
    }

    /// Goes on to a later phase if that is due, and says why.
    pub fn review(&mut self, now: Tick, time_limit: Tick, has_contact: bool) -> Option<String> {
        let next = if self.skips_middle { GamePhase::End } else { GamePhase::Middle };
        let skip = if self.skips_middle { ", and it skips the middle game" } else { "" };
        let (phase, reason) = match self.phase {
            GamePhase::End => return None,
            _ if now >= self.end_begins => {
                let (left, needed) =
                    (words::minutes(time_limit.since(now) as f32), words::minutes(self.needed_s));
                let need = if self.needed_s > 0.0 {
                    format!(", and the objectives need {needed}")
                } else {
                    String::new()
                };
                (GamePhase::End, format!("the clock leaves {left}{need}"))
            }
            GamePhase::Opening if has_contact => (next, format!("contact has been made{skip}")),
            GamePhase::Opening if now >= self.opening_ends => {
                (next, format!("the time for scouting is up{skip}"))
            }
            _ => return None,
        };
        self.phase = phase;
        Some(reason)
    }
}
