//! What darkness, weather and smoke leave of an image.

use defilade_base::{EntityId, Vec2, math};
use defilade_model::catalog::{Band, BandLoss, Elements, Sensor};
use defilade_model::{Conditions, Kind, Setting};

use crate::World;
use crate::fieldcraft::Smoke;

/// The eye resolves nothing at the first of these, in lux, and all that it can from the second.
const BLACK_LUX: f32 = 1e-4;
const BRIGHT_LUX: f32 = 100.0;
/// A shot lights its firer like this much light.
const FLASH_LUX: f32 = 0.5;
/// Nothing is looked for beyond where the weather leaves this share of a contrast, as a logarithm.
const FAINTEST: f32 = 6.0;

/// One imaging sensor in the present weather.
#[derive(Clone, Copy, Debug)]
struct Eye {
    band: Band,
    cycles_per_mrad: f32,
    range_m: f32,
    /// Per meter of air, and of smoke.
    extinction: f32,
    smoke_extinction: f32,
    /// The share of its resolving power that the sky's own light leaves.
    keenness: f32,
}

/// The imaging sensors of one type of equipment, in the present light and weather.
#[derive(Clone, Debug)]
pub(crate) struct Optics {
    eyes: Vec<Eye>,
    /// The most that any of them could resolve, and the farthest.
    pub(super) cycles_per_mrad: f32,
    pub(super) reach_m: f32,
    /// Whether the first is the best in every way, and loses nothing but to smoke.
    is_plain: bool,
}

/// The share of its resolving power that a sensor has in some light: `(log(E / E0) / log(E1 / E0))²`.
fn keenness(rules: &Elements, band: Band, lux: f32) -> f32 {
    let lux = match band {
        Band::Optical => lux,
        Band::NightVision => lux * rules.night_vision_gain,
        _ => return 1.0,
    };
    let share = (math::log10(lux / BLACK_LUX) / math::log10(BRIGHT_LUX / BLACK_LUX)).clamp(0.0, 1.0);
    share * share
}

/// The extinction per meter that the weather has for a sensor.
pub(super) fn extinction(rules: &Elements, loss: &BandLoss, conditions: &Conditions) -> f32 {
    let [fog, rain, snow] = conditions.weather.extinction(rules.clear_m);
    loss.fog * fog + loss.rain * rain + loss.snow * snow
}

impl Optics {
    pub(super) fn new(setting: &Setting, kind: &Kind, conditions: &Conditions) -> Self {
        let rules = &setting.catalog.elements;
        let per_m = std::f32::consts::LN_2 / setting.catalog.fieldcraft.smoke_half_light_m;
        let eye = |&Sensor { band, cycles_per_mrad, range_m, .. }: &Sensor| {
            let loss = rules.bands.get(&band);
            Eye {
                band,
                cycles_per_mrad,
                range_m,
                extinction: loss.map_or(0.0, |loss| extinction(rules, loss, conditions)),
                smoke_extinction: per_m * loss.map_or(1.0, |loss| loss.smoke),
                keenness: keenness(rules, band, conditions.lux),
            }
        };
        let eyes: Vec<Eye> = kind.all_sights().map(eye).collect();
        let brightest_lux = conditions.lux + FLASH_LUX + rules.flare_lux;
        let powers = eyes.iter().map(|eye| eye.cycles_per_mrad * keenness(rules, eye.band, brightest_lux));
        let cycles_per_mrad = powers.fold(0.0, f32::max);
        let reach_m = eyes.iter().map(|eye| eye.range_m.min(FAINTEST / eye.extinction)).fold(0.0, f32::max);
        let first = eyes[0];
        let is_plain = (first.cycles_per_mrad * first.keenness, first.range_m, first.extinction)
            == (cycles_per_mrad, reach_m, 0.0);
        Self { eyes, cycles_per_mrad, reach_m, is_plain }
    }

    /// The share of `cycles_per_mrad` that the best of the first `count` sensors has for a target, which has
    /// `lux` on it if that is more than the sky gives.
    fn share(&self, rules: &Elements, count: usize, range_m: f32, smoke: Smoke, lux: Option<f32>) -> f32 {
        let power = |eye: &Eye| {
            let smoke_m = if eye.band == Band::Thermal { smoke.hot_m } else { smoke.all_m };
            let keenness = lux.map_or(eye.keenness, |lux| keenness(rules, eye.band, lux));
            eye.cycles_per_mrad
                * keenness
                * math::exp(-eye.extinction * range_m - eye.smoke_extinction * smoke_m)
        };
        let eyes = self.eyes.iter().take(count).filter(|eye| range_m <= eye.range_m);
        eyes.map(power).fold(0.0, f32::max) / self.cycles_per_mrad
    }
}

impl World {
    /// Works out every type's optics, if the light or the weather has changed.
    pub(super) fn renew_optics(&mut self, setting: &Setting) {
        if self.optics.is_empty() {
            self.optics = setting
                .kinds
                .all()
                .iter()
                .map(|kind| Optics::new(setting, kind, &self.sky.conditions))
                .collect();
        }
    }

    /// The share of its best image that the light, the weather and smoke leave an observer of a target. Smoke
    /// counts along `smoky`.
    #[inline]
    pub(crate) fn clarity(
        &self,
        setting: &Setting,
        observer: EntityId,
        target: EntityId,
        smoky: [Vec2; 2],
    ) -> f32 {
        let optics = &self.optics[self.entities.identity[observer.index()].kind.index()];
        let smoke = self.smoke_between(smoky[0], smoky[1]);
        if optics.is_plain && smoke.all_m == 0.0 {
            return 1.0;
        }
        let (rules, at) = (&setting.catalog.elements, self.entities.motion[target.index()].at);
        let is_lit = self.flares.iter().any(|flare| flare.at.distance(at) <= flare.radius_m);
        let more_lux =
            rules.flare_lux * f32::from(is_lit) + FLASH_LUX * f32::from(self.has_just_fired(setting, target));
        let count = if self.entities.kit[observer.index()].sensor_out { 1 } else { usize::MAX };
        let range_m = self.entities.motion[observer.index()].at.distance(at);
        optics.share(
            rules,
            count,
            range_m,
            smoke,
            (more_lux > 0.0).then_some(self.sky.conditions.lux + more_lux),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use defilade_terrain::sketch::Sketch;

    use super::*;

    /// The line pairs in a milliradian that a type has for a target.
    fn power(name: &str, change: impl Fn(&mut Conditions), range_m: f32, smoke: Smoke) -> f32 {
        let setting =
            Setting::new(Arc::new(Sketch::new(100.0, 100.0).build()), defilade_scenario::bundled_catalog())
                .unwrap();
        let mut conditions = Conditions::default();
        change(&mut conditions);
        let optics = Optics::new(&setting, &setting.kinds[setting.kinds.id(name).unwrap()], &conditions);
        optics.cycles_per_mrad * optics.share(&setting.catalog.elements, usize::MAX, range_m, smoke, None)
    }

    fn assert_near(measured: f32, expected: f32) {
        assert!((measured / expected - 1.0).abs() < 0.01, "{measured} for {expected}");
    }

    #[test]
    fn fog_leaves_the_eye_two_percent_at_the_visibility_and_heat_more() {
        let fog = |conditions: &mut Conditions| conditions.weather.visibility_m = 300.0;
        let extinction = 3.912 * (1.0 / 300.0 - 1.0 / 25_000.0);
        assert_near(power("crewman", fog, 300.0, Smoke::default()), 1.2 * math::exp(-extinction * 300.0));
        assert_near(power("tank", fog, 300.0, Smoke::default()), 2.2 * math::exp(-0.35 * extinction * 300.0));
    }

    #[test]
    fn night_costs_the_eye_the_most_and_heat_nothing() {
        let moonlight = |conditions: &mut Conditions| conditions.lux = 0.01;
        let of = |name| power(name, moonlight, 500.0, Smoke::default());
        let amplified = (math::log10(30.0) + 4.0) / 6.0;
        assert_near(of("crewman"), 1.2 / 9.0);
        assert_near(of("rifleman"), 0.7 * amplified * amplified);
        assert_near(of("tank"), 2.2);
    }

    #[test]
    fn heat_passes_exhaust_smoke_and_some_of_it_other_smoke() {
        assert_near(power("crewman", |_| {}, 500.0, Smoke { all_m: 30.0, hot_m: 0.0 }), 1.2 / 32.0);
        assert_near(power("tank", |_| {}, 500.0, Smoke { all_m: 30.0, hot_m: 0.0 }), 2.2);
        assert_near(power("tank", |_| {}, 500.0, Smoke { all_m: 30.0, hot_m: 30.0 }), 2.2 / 4.0);
    }
}
