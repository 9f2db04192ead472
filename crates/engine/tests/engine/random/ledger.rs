//! The books of a battle, kept from its events alone and compared with the truth at its end.

use std::collections::BTreeMap;

use defilade_base::EntityId;
use defilade_model::catalog::Weapon;
use defilade_model::{ArmsEvent, Care, Damage, EventKind};

use crate::vignette::Vignette;

/// What the books hold on one entity.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Account {
    rounds: [i64; 4],
    cargo_g: i64,
    /// In its tank and its cargo, and burned.
    fuel_ml: i64,
    is_destroyed: bool,
    is_prisoner: bool,
    carrier: Option<EntityId>,
    care: Option<Care>,
    patients: i64,
}

pub struct Ledger {
    accounts: Vec<Account>,
    /// The ambulance or the aid station that has each patient.
    holders: BTreeMap<EntityId, EntityId>,
}

fn truth(field: &Vignette) -> Vec<Account> {
    let world = field.battle.world();
    let accounts = world.entities().map(|entity| {
        let holdings = world.holdings(field.stage.setting(), entity.id);
        Account {
            rounds: entity.rounds.map(i64::from),
            cargo_g: holdings.cargo_g.into(),
            fuel_ml: i64::from(holdings.fuel_ml) + i64::from(holdings.cargo_ml) + holdings.burned_ml as i64,
            is_destroyed: entity.damage == Damage::Destroyed,
            is_prisoner: entity.surrendered,
            carrier: entity.carrier.filter(|_| entity.damage != Damage::Destroyed),
            care: holdings.care,
            patients: holdings.patients.into(),
        }
    });
    accounts.collect()
}

impl Ledger {
    pub fn open(field: &Vignette) -> Self {
        Self { accounts: truth(field), holders: BTreeMap::new() }
    }

    /// Enters every event of the battle, and says where the books and the truth differ.
    pub fn close(mut self, field: &Vignette) -> Result<(), String> {
        let weapons: Vec<_> = field
            .battle
            .world()
            .entities()
            .map(|one| &field.stage.setting().kinds[one.kind].weapons)
            .collect();
        for event in &field.events {
            self.enter(&event.kind, &weapons).map_err(|finding| format!("{finding}: {event:?}"))?;
        }
        let mut pairs = self.accounts.iter().zip(truth(field)).zip(&field.scenario.entities);
        match pairs.find(|((books, truth), _)| *books != truth) {
            Some(((books, truth), entity)) => {
                Err(format!("{} has {truth:?}, and by the books {books:?}", entity.name))
            }
            None => Ok(()),
        }
    }

    fn of(&mut self, id: EntityId) -> &mut Account {
        &mut self.accounts[id.index()]
    }

    fn enter(&mut self, kind: &EventKind, weapons: &[&Vec<Weapon>]) -> Result<(), &'static str> {
        match *kind {
            EventKind::DirectFire { shooter, weapon, .. }
            | EventKind::AreaFire { shooter, weapon, .. }
            | EventKind::Arms(
                ArmsEvent::IndirectFire { shooter, weapon, .. }
                | ArmsEvent::AirDefenseFire { shooter, weapon, .. },
            ) => {
                let rounds = &mut self.of(shooter).rounds[usize::from(weapon)];
                *rounds -= i64::from(weapons[shooter.index()][usize::from(weapon)].burst);
                if *rounds < 0 {
                    return Err("fired what it did not have");
                }
            }
            EventKind::Arms(ArmsEvent::Resupplied { supplier, entity, fuel_ml, rounds, cargo_g }) => {
                let mut weight_g = i64::from(cargo_g);
                for (slot, weapon) in weapons[entity.index()].iter().enumerate() {
                    self.of(entity).rounds[slot] += i64::from(rounds[slot]);
                    weight_g += i64::from(rounds[slot]) * i64::from(weapon.round_g());
                }
                self.of(entity).cargo_g += i64::from(cargo_g);
                self.of(entity).fuel_ml += i64::from(fuel_ml);
                if let Some(supplier) = supplier {
                    self.of(supplier).cargo_g -= weight_g;
                    self.of(supplier).fuel_ml -= i64::from(fuel_ml);
                }
            }
            EventKind::Damaged { target, damage, .. }
            | EventKind::Arms(ArmsEvent::Harmed { target, damage, .. }) => {
                let account = self.of(target);
                if account.is_destroyed || account.is_prisoner {
                    return Err("was lost twice");
                }
                account.is_destroyed = damage == Damage::Destroyed;
                account.carrier = account.carrier.filter(|_| !account.is_destroyed);
            }
            EventKind::Surrendered { entity } => self.of(entity).is_prisoner = true,
            EventKind::Mounted { soldier, carrier } => self.of(soldier).carrier = Some(carrier),
            EventKind::Dismounted { soldier, .. } => self.of(soldier).carrier = None,
            EventKind::Arms(ArmsEvent::Casualty { entity, care, by }) => return self.pass(entity, care, by),
            _ => {}
        }
        Ok(())
    }

    fn pass(&mut self, patient: EntityId, care: Care, by: Option<EntityId>) -> Result<(), &'static str> {
        use Care::{Admitted, Died, Evacuated, Treated, Wounded};
        let is_next = matches!(
            (self.of(patient).care.replace(care), care),
            (None, Wounded)
                | (Some(Wounded), Evacuated)
                | (Some(Wounded | Evacuated), Admitted)
                | (Some(Admitted), Treated)
                | (Some(Wounded | Evacuated | Admitted), Died)
        );
        if let Some(holder) = self.holders.remove(&patient) {
            self.of(holder).patients -= 1;
        }
        if let Some(holder) = by.filter(|_| matches!(care, Evacuated | Admitted)) {
            self.holders.insert(patient, holder);
            self.of(holder).patients += 1;
        }
        if is_next && self.of(patient).is_destroyed { Ok(()) } else { Err("was cared for out of turn") }
    }
}
