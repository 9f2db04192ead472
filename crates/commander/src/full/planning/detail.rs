//! The planner of each mission: from a group's part in a course to its queue of jobs.

use defilade_base::{Vec2, math};
use defilade_model::Role;

use super::appraisal::Tables;
use super::course::{Course, FRONT, MAIN, Part};
use super::ground::{APART_M, Study};
use crate::full::aims::Purpose;
use crate::full::estimate::Estimate;
use crate::full::missions::{Job, Post};

/// A group that is this near to the objective attacks from where it is.
const AT_HAND_M: f32 = 700.0;
/// A screen stands this far along the enemy's way.
const SCREEN_M: f32 = 1800.0;
/// A forward position is given up at this share of the acceptable losses.
const FORWARD_LOSSES: f32 = 0.4;

/// Each group's jobs.
pub(crate) fn queues(
    estimate: &Estimate,
    studies: &[Study],
    tables: &Tables,
    course: &Course,
) -> Vec<Vec<Job>> {
    let planner = Planner { estimate, studies, tables, course };
    (0..course.parts.len())
        .map(|group| course.parts[group].map_or(Vec::new(), |part| planner.queue(group, part)))
        .collect()
}

struct Planner<'a> {
    estimate: &'a Estimate,
    studies: &'a [Study],
    tables: &'a Tables,
    course: &'a Course,
}

impl Planner<'_> {
    /// The groups whose parts `accepts`, from right to left as they face `forward`.
    fn fellows(&self, forward: Vec2, accepts: impl Fn(Part) -> bool) -> Vec<usize> {
        let mut groups: Vec<usize> = (0..self.course.parts.len())
            .filter(|&group| self.course.parts[group].is_some_and(&accepts))
            .collect();
        let aside = |group: &usize| forward.perp_dot(self.estimate.troops[*group].at);
        groups.sort_by(|a, b| aside(a).total_cmp(&aside(b)));
        groups
    }

    fn job(&self, part: Part, role: Role, to: Vec2, toward: Vec2, due_s: f32) -> Job {
        Job::new(
            role,
            Some(self.estimate.aims[part.aim].clone()),
            to,
            toward,
            self.estimate.now.after(due_s as u32),
        )
    }

    fn queue(&self, group: usize, part: Part) -> Vec<Job> {
        let (aim, study, time_s) =
            (&self.estimate.aims[part.aim], &self.studies[part.aim], self.tables.time_s(group, part));
        let ahead = |distance_m: f32| {
            study
                .avenue
                .iter()
                .copied()
                .find(|at| at.distance(aim.at) >= distance_m)
                .unwrap_or(self.estimate.axis.enemies)
        };
        let (enemy, threat) =
            (math::centroid(study.likely.iter().copied()).unwrap_or(aim.at), ahead(aim.radius_m + 1200.0));
        let attacks =
            self.course.parts.iter().flatten().any(|other| other.aim == part.aim && other.role.assaults());
        let front = study.approaches[FRONT].map_or(study.fire_base, |approach| approach.start);
        match part.role {
            Role::Secure if !aim.is_kept() => {
                vec![Job { is_released: true, ..self.job(part, Role::Finish, aim.at, aim.at, time_s) }]
            }
            Role::Secure | Role::Defend if part.place == MAIN => {
                vec![self.defense(group, part, part.role, threat)]
            }
            Role::Defend | Role::Delay => {
                let beyond = ahead(study.posts[part.place][0].at.distance(aim.at) + 1200.0);
                let forward =
                    Job { leaves_at: Some(FORWARD_LOSSES), ..self.defense(group, part, part.role, beyond) };
                let last = self.defense(group, Part { place: MAIN, ..part }, Role::Defend, threat);
                vec![forward, self.job(part, Role::Withdraw, last.to, threat, time_s), last]
            }
            Role::Reconnoiter => vec![self.job(part, part.role, study.lookout, enemy, time_s)],
            Role::Screen => vec![self.job(
                part,
                part.role,
                ahead(aim.radius_m + SCREEN_M),
                ahead(aim.radius_m + 2.0 * SCREEN_M),
                time_s,
            )],
            Role::Reserve if attacks => vec![self.job(
                part,
                part.role,
                front + (front - aim.at).normalize_or_zero() * 2.0 * APART_M,
                enemy,
                time_s,
            )],
            Role::Reserve => vec![self.job(part, part.role, study.hide, threat, time_s)],
            Role::Fix | Role::Feint => {
                let back = (study.fire_base - enemy).normalize_or_zero() * 2.0 * APART_M;
                let fire = self.job(part, part.role, study.fire_base, enemy, time_s);
                let mut jobs = vec![self.job(part, Role::Move, study.fire_base + back, enemy, time_s), fire];
                // Troops of the line follow their fire with an assault.
                let closing_s = study.approaches[FRONT].map_or(0.0, |approach| approach.closing_s);
                let finish = Job {
                    is_released: true,
                    cause: Some("it has drawn the enemy's fire".to_owned()),
                    ..self.job(part, Role::Finish, aim.at, aim.at, time_s + 3.0 * closing_s)
                };
                jobs.extend(
                    (self.estimate.troops[group].arm == crate::full::roster::Arm::Line).then_some(finish),
                );
                jobs
            }
            _ => self.attack(group, part, time_s),
        }
    }

    fn attack(&self, group: usize, part: Part, time_s: f32) -> Vec<Job> {
        let (aim, troop) = (&self.estimate.aims[part.aim], &self.estimate.troops[group]);
        let is_at_hand = troop.at.distance(aim.at) <= aim.radius_m + AT_HAND_M;
        let Some(approach) = self.studies[part.aim].approaches[part.place].filter(|_| !is_at_hand) else {
            return vec![self.job(part, part.role, aim.at, aim.at, 0.0)];
        };
        // Those of one sector form up abreast, and keep their places in the assault.
        let forward = (aim.at - approach.start).normalize_or(Vec2::Y);
        let fellows = self.fellows(forward, |other| {
            other.role.assaults() && (other.aim, other.place) == (part.aim, part.place)
        });
        let rank = fellows.iter().position(|&one| one == group).unwrap_or(0) as f32
            - (fellows.len() - 1) as f32 / 2.0;
        let aside = forward.perp() * rank * 1.5 * troop.spread_m();
        let goal = aim.at
            + aside.clamp_length_max(if aim.purpose == Purpose::Occupy { 0.5 } else { 0.8 } * aim.radius_m);

        let assault = Job {
            closing_s: approach.closing_s,
            ..self.job(part, part.role, goal, aim.at, time_s + 1.5 * approach.closing_s)
        };
        vec![self.job(part, Role::Move, approach.start + aside, aim.at, time_s), assault]
    }

    /// A share of the posts of one line. Those who start in front of it get the last.
    fn defense(&self, group: usize, part: Part, role: Role, toward: Vec2) -> Job {
        let (troops, posts) = (&self.estimate.troops, &self.studies[part.aim].posts[part.place]);
        let forward = (toward - posts[0].at).normalize_or(Vec2::Y);
        let is_defender = |other: Part| {
            other.aim == part.aim && matches!(other.role, Role::Secure | Role::Defend | Role::Delay)
        };
        let first = self.fellows(forward, |other| is_defender(other) && other.place == part.place);
        let (fellows, skipped) = match first.contains(&group) {
            true => (first, 0),
            false => (
                self.fellows(forward, |other| is_defender(other) && other.place != MAIN),
                first.iter().map(|&one| troops[one].able.len()).sum(),
            ),
        };
        let count = |groups: &[usize]| groups.iter().map(|&one| troops[one].able.len()).sum::<usize>();
        let mut used: Vec<Post> = posts.iter().copied().cycle().skip(skipped).take(count(&fellows)).collect();
        used.sort_by(|a, b| forward.perp_dot(a.at).total_cmp(&forward.perp_dot(b.at)));
        // Those who are there already swap posts for as long as that shortens their moves.
        let places: Vec<Vec2> =
            fellows.iter().flat_map(|&one| troops[one].able.iter().map(|member| member.1)).collect();
        let pairs = || (0..places.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        for (one, other) in (0..3).flat_map(|_| pairs()).filter(|_| fellows.len() == places.len()) {
            let cost = |first: usize, second: usize| {
                places[one].distance_squared(used[first].at) + places[other].distance_squared(used[second].at)
            };
            if cost(other, one) < cost(one, other) {
                used.swap(one, other);
            }
        }
        let rank = fellows.iter().position(|&one| one == group).unwrap_or(0);
        let own = used[count(&fellows[..rank])..][..troops[group].able.len()].to_vec();

        let best = posts.iter().copied().find(|post| own.contains(post)).unwrap_or(posts[0]).at;
        // Battalions choose their own posts: one on the objective, and the others beside it.
        let beside =
            forward.perp() * 2.0 * troops[group].spread_m() * (rank as f32 - (fellows.len() / 2) as f32);
        let middle = if part.place == MAIN { self.estimate.aims[part.aim].at } else { posts[0].at };
        let to = if troops[group].is_delegated { middle + beside } else { best };
        Job { posts: own, ..self.job(part, role, to, toward, self.tables.time_s(group, part)) }
    }
}
