//! Real files, which are not part of the project.

use defilade_base::{LatLon, test_data};
use defilade_gis::import::build;
use defilade_terrain::Structure;

use crate::support::{Shelf, assert_refused, from_dems, within};

const BAYREUTH: &str = "11.4807,49.9721,11.6053,50.047";

#[test]
fn pbf_and_xml_give_the_same_terrain() {
    let Some(folder) = test_data::find("maps/bayreuth") else { return };
    let mut options = within(BAYREUTH, &["N49E011.hgt.zip", "N50E011.hgt.zip"].map(|name| folder.join(name)));
    let (pbf, xml) = (folder.join("north-bayreuth.osm.pbf"), folder.join("north-bayreuth.osm.gz"));
    let [from_pbf, from_xml, from_both] =
        [vec![pbf.clone()], vec![xml.clone()], vec![xml, pbf]].map(|files| {
            options.features = files;
            build(&options).unwrap().terrain
        });
    assert!(from_pbf.to_bytes() == from_xml.to_bytes() && from_pbf.to_bytes() == from_both.to_bytes());

    let features = from_pbf.features();
    assert_eq!(features.name, "Neudrossenfeld");
    assert!(features.waterways.iter().any(|way| way.name.as_deref() == Some("Roter Main")));
    assert!(features.roads.iter().any(|road| road.structure == Structure::Bridge));
}

#[test]
fn a_cut_off_extract_is_refused() {
    let Some(folder) = test_data::find("maps/bayreuth") else { return };
    let shelf = Shelf::new();
    let mut options = within("11.5,50.01,11.51,50.02", &[folder.join("N50E011.hgt.zip")]);
    for name in ["north-bayreuth.osm.pbf", "north-bayreuth.osm.gz"] {
        let whole = std::fs::read(folder.join(name)).unwrap();
        for length in [40, whole.len() / 3, whole.len() - 1] {
            options.features = vec![shelf.write(name, &whole[..length])];
            assert_refused(&options, &[name, "cut off"]);
        }
    }
}

#[test]
fn every_flavor_of_one_geotiff_gives_the_same_heights() {
    let Some(folder) = test_data::find("elevation") else { return };
    let plain = from_dems(&[folder.join("tif/mongon_utm17s_f32_lzw.tif")]).terrain;
    for name in ["f32_south_up", "f32_tiled_zstd_pred3", "i16_scale_offset"] {
        let other = from_dems(&[folder.join(format!("derived/{name}.tif"))]).terrain;
        let middle = plain.grid().size_m() / 2.0;
        assert_eq!(other.grid(), plain.grid(), "{name}");
        assert!((other.height_at(middle) - plain.height_at(middle)).abs() < 0.1, "{name}");
    }

    let place = LatLon { lat: 37.45, lon: -113.18 };
    let height_m = |name: &str| {
        let terrain = build(&within("-113.19,37.44,-113.17,37.46", &[folder.join(name)])).unwrap().terrain;
        terrain.height_at(terrain.grid().frame.local(place))
    };
    let expected_m = height_m("tif/zion_wgs84_u16_deflate.tif");
    for name in [
        "f32_cog_deflate_pred3_point",
        "i16_bigendian_deflate_pred2",
        "i16_pixelispoint",
        "i16_tiled_lzw_pred2",
    ] {
        assert!((height_m(&format!("derived/{name}.tif")) - expected_m).abs() < 0.05, "{name}");
    }
}
