//! The side from which an aggregate comes at an enemy.

use defilade_base::{Vec2, math};
use defilade_terrain::sight::Spot;
use defilade_terrain::{MobilityClass, Surface};

use super::Outlook;

/// An approach runs straight from this far to that far from the enemy, and is tried at so many places.
const OUTER_M: f32 = 2500.0;
const INNER_M: f32 = 500.0;
const PLACES: u8 = 9;
/// The bearings that are tried, in degrees from the straight line.
const TURNS_DEG: [f32; 7] = [0.0, 23.0, -23.0, 46.0, -46.0, 69.0, -69.0];
/// The enemy is taken to look out from so many places this far from his middle, and that high.
const POSTS: u8 = 4;
const POSTS_M: f32 = 250.0;
const EYE_M: f32 = 2.5;
/// A meter in his plain view is as bad as this many more of marching.
const EXPOSED: f32 = 6.0;

/// The place at which to turn in toward an `enemy`, if a way around is hidden enough to be worth its length.
pub(super) fn turning_point(outlook: &Outlook, enemy: Vec2) -> Option<Vec2> {
    let (terrain, from, class) = (&outlook.setting.terrain, outlook.own.at, outlook.own.class?);
    let back = (from - enemy).try_normalize().filter(|_| from.distance(enemy) > OUTER_M)?;
    let spot = |at: Vec2| Spot::new(terrain.grid().clamp(at, 0.0), EYE_M);
    let sight = |at: Vec2| {
        let posts = (0..POSTS).map(|post| enemy + math::spiral(f32::from(post)) * POSTS_M / 2.0);
        posts.map(|post| terrain.ground().visibility(spot(post), spot(at))).sum::<f32>() / f32::from(POSTS)
    };
    let cost_m = |way: Vec2| {
        let pitch_m = (OUTER_M - INNER_M) / f32::from(PLACES - 1);
        let places = (0..PLACES).map(|place| enemy + way * (INNER_M + f32::from(place) * pitch_m));
        from.distance(enemy + way * OUTER_M) + EXPOSED * pitch_m * places.map(sight).sum::<f32>()
    };
    let way = |turn_deg: f32| math::heading_of(math::bearing_of(back) + turn_deg);
    let is_usable =
        |&turn_deg: &f32| turn_deg == 0.0 || is_open(outlook, class, enemy + way(turn_deg) * OUTER_M, enemy);
    let costs = TURNS_DEG.into_iter().filter(is_usable).map(|turn_deg| (cost_m(way(turn_deg)), turn_deg));
    let (_, turn_deg) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (turn_deg != 0.0).then(|| enemy + way(turn_deg) * OUTER_M)
}

/// Whether it can stand at a place, with no water between there and the enemy.
fn is_open(outlook: &Outlook, class: MobilityClass, at: Vec2, enemy: Vec2) -> bool {
    let (terrain, mobility) = (&outlook.setting.terrain, outlook.setting.catalog.mobility.of(class));
    let steps = (OUTER_M / terrain.grid().cell_m).ceil() as u32;
    let mut line = (0..steps).map(|step| at.lerp(enemy, step as f32 / steps as f32));
    terrain.grid().contains(at)
        && terrain.edited(outlook.picture.edits()).can_stand(mobility, at)
        && line.all(|place| terrain.surface_at(place) != Surface::Water)
}
