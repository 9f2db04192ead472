//! When a drill starts, when a step is over, and when a drill ends.

use super::words::{self, Phrase, Unknown};

/// One thing that is true or false of a unit, as it believes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Test {
    /// It has been given this drill as its task. Only a task starts so.
    Ordered,
    /// The last step is over.
    Done,
    /// Another order or phase has come.
    Relieved,
    /// It has a target, sees an enemy near who threatens it, or is being fired at.
    Contact,
    /// It has had no contact for the doctrine's `calm_s`.
    Calm,
    /// It is being fired at.
    UnderFire,
    /// Half of it has gone to ground.
    Pinned,
    /// It has lately seen an enemy whose weapons reach it, or nearly.
    Threatened,
    /// Somebody would have a fair shot from a halt.
    GoodShot,
    /// It has lately seen the enemy within this distance.
    EnemyWithin(f32),
    /// It has lately seen enemy infantry within this distance.
    InfantryWithin(f32),
    /// It has lately seen the enemy in the target's area.
    EnemyInTarget,
    /// It is within this distance of the goal.
    NearGoal(f32),
    /// It has lost more than this share of its value.
    Losses(f32),
    /// Of the value of the units below it, more than this share is lost or out of the fight.
    CommandLosses(f32),
    /// This many seconds have passed since the step began, or for an end, since the drill did.
    After(f32),
    /// It has fired this many shots or bursts since then.
    Shots(f32),
    /// The enemy seems twice as strong as it and the friends around it.
    Outnumbered,
    /// The enemy seems half as strong as it alone.
    Superior,
    /// It is fired at from a flank or from behind.
    Flanked,
    /// The enemy is on its way back.
    CutOff,
    /// It has lately seen the enemy nearer to its goal than itself.
    Bypassed,
    /// Its fear is enough to be weighed against its task.
    Afraid,
    /// It has less than a fifth of its ammunition.
    LowOnAmmunition,
    /// Its step is a move.
    Moving,
    /// Its step is a move, and its procedure for contact is not to continue.
    FreeToReact,
    /// Somebody in it can still march.
    AbleToMove,
    /// It has vehicles that can move, and no infantry on the ground.
    Mounted,
    /// It has aircraft in the air.
    Airborne,
    /// Shells have just fallen on it.
    Shelled,
    /// It has wounded aboard or a vehicle in tow, has handed out most of its cargo, or is short of fuel or rounds;
    /// and its side has a depot.
    Laden,
    /// It has less than a quarter of its fuel.
    LowOnFuel,
    /// The weather is worse than its aircraft can fly in.
    Unflyable,
    /// It is out of touch with its headquarters.
    OutOfTouch,
    /// It is night.
    Dark,
    /// It is of a supporting arm.
    Supporting,
    /// It has no drill under way.
    Idle,
    /// A building stands within 80 m of it.
    AmongBuildings,
    /// Some of it is in a building.
    Indoors,
}

const TESTS: &[Phrase<Test>] = &[
    ("ordered", |_| Test::Ordered),
    ("done", |_| Test::Done),
    ("relieved", |_| Test::Relieved),
    ("contact", |_| Test::Contact),
    ("calm", |_| Test::Calm),
    ("under fire", |_| Test::UnderFire),
    ("pinned", |_| Test::Pinned),
    ("threatened", |_| Test::Threatened),
    ("a good shot", |_| Test::GoodShot),
    ("enemy within DISTANCE", Test::EnemyWithin),
    ("enemy infantry within DISTANCE", Test::InfantryWithin),
    ("enemy in the target area", |_| Test::EnemyInTarget),
    ("within DISTANCE of the goal", Test::NearGoal),
    ("losses over PERCENT", Test::Losses),
    ("command losses over PERCENT", Test::CommandLosses),
    ("after TIME", Test::After),
    ("after NUMBER shots", Test::Shots),
    ("outnumbered", |_| Test::Outnumbered),
    ("superior", |_| Test::Superior),
    ("flanked", |_| Test::Flanked),
    ("cut off", |_| Test::CutOff),
    ("bypassed", |_| Test::Bypassed),
    ("afraid", |_| Test::Afraid),
    ("low on ammunition", |_| Test::LowOnAmmunition),
    ("moving", |_| Test::Moving),
    ("free to react", |_| Test::FreeToReact),
    ("able to move", |_| Test::AbleToMove),
    ("mounted", |_| Test::Mounted),
    ("airborne", |_| Test::Airborne),
    ("shelled", |_| Test::Shelled),
    ("due at the depot", |_| Test::Laden),
    ("low on fuel", |_| Test::LowOnFuel),
    ("weathered in", |_| Test::Unflyable),
    ("out of touch", |_| Test::OutOfTouch),
    ("dark", |_| Test::Dark),
    ("among buildings", |_| Test::AmongBuildings),
    ("indoors", |_| Test::Indoors),
    ("idle", |_| Test::Idle),
    ("in support", |_| Test::Supporting),
];

/// Tests joined by "and", and those joined by "or". With none, it never holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Condition(Vec<Clause>);

/// Tests, each with whether it must be true.
type Clause = Vec<(Test, bool)>;

impl Condition {
    pub(super) fn read(words: &[String]) -> Result<Self, Unknown> {
        let test = |words: &[String]| {
            let denied = words.first().is_some_and(|word| word == "not" || word == "no");
            let rest = &words[usize::from(denied)..];
            let test = words::read(rest, TESTS).ok_or_else(|| Unknown::among("condition", rest, TESTS))?;
            Ok((test, !denied))
        };
        let clause = |words: &[String]| words.split(|word| word == "and").map(test).collect();
        words.split(|word| word == "or").map(clause).collect::<Result<_, _>>().map(Self)
    }

    /// It also holds whenever `other` does.
    pub(super) fn widen(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The first alternative that holds, given what is true: its tests, each with whether it is true.
    #[inline]
    pub fn met(&self, is_true: impl Fn(Test) -> bool) -> Option<&[(Test, bool)]> {
        let holds = |clause: &&Clause| clause.iter().all(|&(test, wanted)| is_true(test) == wanted);
        self.0.iter().find(holds).map(Vec::as_slice)
    }

    /// Whether it names `test`.
    pub(crate) fn names(&self, test: Test) -> bool {
        self.0.iter().any(|clause| clause.iter().any(|&(named, _)| named == test))
    }

    /// Whether the battle itself can bring it about, without an order or the end of the steps.
    pub(crate) fn can_come_about(&self) -> bool {
        self.0.iter().any(|tests| can_all_hold(tests))
    }

    /// The same, during a step in which the unit stands.
    pub(super) fn can_come_about_at_rest(&self) -> bool {
        let needs_motion = |test: &(Test, bool)| matches!(test, (Test::Moving | Test::FreeToReact, true));
        self.0.iter().any(|tests| can_all_hold(tests) && !tests.iter().any(needs_motion))
    }
}

fn can_all_hold(tests: &[(Test, bool)]) -> bool {
    tests.iter().all(|&one| is_possible(one) && tests.iter().all(|&other| !excludes(one, other)))
}

fn is_possible((test, wanted): (Test, bool)) -> bool {
    match test {
        Test::Ordered | Test::Done | Test::Relieved => !wanted,
        Test::Losses(share) | Test::CommandLosses(share) => share < 1.0 || !wanted,
        Test::EnemyWithin(range_m) | Test::InfantryWithin(range_m) | Test::NearGoal(range_m) => {
            range_m > 0.0 || !wanted
        }
        _ => true,
    }
}

/// Whether the first, being true, rules the second out.
fn excludes((first, is_true): (Test, bool), (second, wanted): (Test, bool)) -> bool {
    let implies = match (first, second) {
        (Test::Losses(more), Test::Losses(less))
        | (Test::CommandLosses(more), Test::CommandLosses(less))
        | (Test::After(more), Test::After(less))
        | (Test::Shots(more), Test::Shots(less))
        | (Test::NearGoal(less), Test::NearGoal(more))
        | (Test::InfantryWithin(less), Test::InfantryWithin(more))
        | (Test::EnemyWithin(less) | Test::InfantryWithin(less), Test::EnemyWithin(more)) => more >= less,
        (Test::UnderFire | Test::Flanked, Test::Contact) | (Test::FreeToReact, Test::Moving) => true,
        _ => first == second,
    };
    let denies = matches!(
        (first, second),
        (Test::Contact | Test::UnderFire | Test::Flanked, Test::Calm) | (Test::Outnumbered, Test::Superior)
    );
    is_true && if wanted { denies } else { implies }
}
