//! The analysis as GeoJSON and shapefiles.

use std::path::Path;

use defilade_analysis::{Direction, Estimate, Fields, Landform, Shelter};
use defilade_base::files::FileError;
use defilade_base::math;
use defilade_gis::export::{Feature, Shape, write_geojson, write_shapefile};
use defilade_terrain::Terrain;
use rayon::prelude::*;

use crate::layers::{self, area, line};

type Named = (String, Vec<Feature>);

pub fn write(terrain: &Terrain, estimate: &Estimate, folder: &Path) -> Result<(), FileError> {
    let groups: [fn(&Terrain, &Estimate) -> Vec<Named>; 5] = [going, shelter, landforms, danger, movement];
    groups.into_par_iter().flat_map(|group| group(terrain, estimate)).try_for_each(|(name, features)| {
        write_geojson(&folder.join(format!("{name}.geojson")), terrain, &features)?;
        write_shapefile(&folder.join("shapefiles").join(format!("{name}.shp")), terrain, &features)
    })
}

fn named<T>(name: &str, items: impl IntoIterator<Item = T>, feature: impl FnMut(T) -> Feature) -> Named {
    (name.to_owned(), items.into_iter().map(feature).collect())
}

fn going(_: &Terrain, estimate: &Estimate) -> Vec<Named> {
    let by_class = estimate.trafficability.par_iter().map(|(class, layer)| {
        named(&format!("going_{}", class.name()), layer.patches(Some), |patch| {
            area(&patch).with("going", patch.class.name())
        })
    });
    let slopes = named("slope_classes", estimate.slope_classes.patches(Some), |patch| {
        area(&patch).with_number("from_pct", patch.class.from_percent, 1).with_number(
            "to_pct",
            patch.class.to_percent,
            1,
        )
    });
    let obstacles = named("obstacles", &estimate.obstacles, |patch| {
        let feature =
            area(patch).with("kind", patch.class.kind.name()).with("going", patch.class.effect.name());
        feature.with("mobility", estimate.mission.class.name())
    });
    by_class.chain([slopes, obstacles]).collect()
}

fn shelter(_: &Terrain, estimate: &Estimate) -> Vec<Named> {
    let from_each = Direction::ALL.into_par_iter().flat_map_iter(|direction| {
        let patches = estimate.horizons.shelters(direction).patches(|by| by.conceals().then_some(by));
        patches.into_iter().map(move |patch| {
            (patch.class, area(&patch).with("from", direction.name()).with("by", patch.class.name()))
        })
    });
    let all: Vec<(Shelter, Feature)> = from_each.collect();
    let cover = named("cover", all.iter().filter(|(by, _)| by.covers()), |(_, feature)| feature.clone());
    vec![cover, named("concealment", all, |(_, feature)| feature)]
}

fn landforms(_: &Terrain, estimate: &Estimate) -> Vec<Named> {
    let forms = &estimate.landforms;
    let form = |form: &Landform| {
        line(&form.line)
            .with_number("relief_m", form.relief_m, 0)
            .with_number("top_m", form.top_m, 0)
            .with_number("bottom_m", form.bottom_m, 0)
            .with_number("drains_km2", form.catchment_km2, 2)
    };
    vec![
        named("ridges", &forms.ridges, form),
        named("valleys", &forms.valleys, form),
        named("ridge_tops", &forms.ridge_tops, area),
        named("valley_floors", &forms.valley_floors, area),
        named("valley_edges", &forms.valley_edges, |points| line(points)),
        named("military_crests", &forms.military_crests, |points| line(points)),
    ]
}

fn danger(terrain: &Terrain, estimate: &Estimate) -> Vec<Named> {
    let fields = estimate.fields_of_fire.iter().flat_map(|Fields { at, patches, .. }| {
        let observer = terrain.grid().frame.lat_lon(*at).to_string();
        patches.iter().map(move |patch| layers::field(patch).with("observer", observer.as_str()))
    });
    vec![
        named("danger_areas", &estimate.danger_areas, |patch| {
            area(patch).with("kind", patch.class.kind.name()).with_number("width_m", patch.class.width_m, 0)
        }),
        named("danger_lines", &estimate.danger_lines, |danger| {
            let feature =
                line(&danger.line).with("kind", danger.kind.name()).with("name", danger.name.as_deref());
            feature.with_number("width_m", danger.width_m, 1)
        }),
        named("fields_of_fire", fields, |feature| feature),
    ]
}

fn movement(terrain: &Terrain, estimate: &Estimate) -> Vec<Named> {
    let corridors = named("corridors", &estimate.corridors, |corridor| {
        line(&corridor.course())
            .with_number("width_m", corridor.width_m, 0)
            .with_number("least_m", corridor.narrowest_m, 0)
            .with("echelon", corridor.echelon.as_deref())
            .with("kind", if corridor.is_road { "road" } else { "open" })
    });
    let chokepoints = named("chokepoints", (1..).zip(&estimate.chokepoints), |(number, point): (u32, _)| {
        layers::point(terrain, point.at)
            .with("label", format!("C{number}"))
            .with("kind", point.kind.name())
            .with("river", point.river.as_deref())
            .with_number("width_m", point.width_m, 0)
            .with_number("along_deg", math::bearing_of(point.along), 0)
            .with_number("traffic", point.traffic, 3)
    });
    let avenues = named("avenues", (1..).zip(&estimate.avenues), |(rank, avenue): (u32, _)| {
        line(&avenue.route.points)
            .with("rank", rank)
            .with_number("time_s", avenue.route.time_s, 0)
            .with_number("width_m", avenue.width_m, 0)
            .with("echelon", avenue.echelon.as_deref())
            .with_number("cramped_m", avenue.cramped_m, 0)
            .with_number("exposed_m", avenue.exposed_m, 0)
            .with_number("short_m", avenue.short_m, 0)
            .with_numbers("arrivals_s", &avenue.route.arrivals_s, 0)
    });
    let minefields =
        named("minefield_sites", (1..).zip(&estimate.minefield_sites), |(number, site): (u32, _)| {
            layers::located(line(&site.ends), terrain, site.at())
                .with("label", format!("M{number}"))
                .with("closes", site.closes.map_or("avenue", |kind| kind.name()))
                .with_number("score", site.score, 2)
        });
    let keys = named("key_terrain", (1..).zip(&estimate.key_terrain), |(number, key): (u32, _)| {
        layers::located(Feature::new(Shape::Area(key.shape.clone())), terrain, key.at)
            .with("label", format!("K{number}"))
            .with("kind", key.kind.name())
            .with("name", key.name.as_str())
            .with_number("commands", key.commands, 2)
            .with("decisive", key.is_decisive)
    });
    vec![corridors, chokepoints, avenues, minefields, keys]
}
