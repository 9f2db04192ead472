//! OpenStreetMap's binary format.

use std::io::BufReader;
use std::path::Path;

use defilade_base::files::FileError;
use osmpbf::{Blob, BlobReader, BlobType, HeaderBlock, PrimitiveBlock, RelMemberType};
use rayon::prelude::*;

use super::element::{Element, Member, Position};
use crate::import::BoundingBox;
use crate::import::format::{self, damaged};

const UNDERSTOOD: [&str; 3] = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];
/// Blocks unpacked side by side.
const BATCH: usize = 16;

pub(super) fn read(path: &Path, visit: &mut dyn FnMut(Element)) -> Result<(), FileError> {
    let broken = |cause: osmpbf::Error| damaged(path, cause);
    let mut blobs = BlobReader::new(BufReader::new(format::open(path)?));
    loop {
        let batch: Vec<Blob> = blobs.by_ref().take(BATCH).collect::<Result<_, _>>().map_err(broken)?;
        if batch.is_empty() {
            return Ok(());
        }
        for blob in batch.iter().filter(|blob| blob.get_type() == BlobType::OsmHeader) {
            read_header(path, &blob.to_headerblock().map_err(broken)?, visit)?;
        }
        if batch.iter().any(|blob| matches!(blob.get_type(), BlobType::Unknown(name) if name.is_empty())) {
            return Err(damaged(path, "a block has no type"));
        }
        let data = batch.par_iter().filter(|blob| blob.get_type() == BlobType::OsmData);
        for block in data.map(Blob::to_primitiveblock).collect::<Vec<_>>() {
            read_block(&block.map_err(broken)?, visit);
        }
    }
}

fn read_header(path: &Path, header: &HeaderBlock, visit: &mut dyn FnMut(Element)) -> Result<(), FileError> {
    match header.required_features().iter().map(String::as_str).find(|name| !UNDERSTOOD.contains(name)) {
        Some("HistoricalInformation") => {
            return Err(FileError::new(
                path,
                "this is a history file; take one moment from it with `osmium time-filter`",
            ));
        }
        Some(name) => return Err(FileError::new(path, format!("it needs `{name}`, which is not supported"))),
        None => {}
    }
    if let Some(Ok(bounds)) = header.bbox().map(|b| BoundingBox::new(b.left, b.bottom, b.right, b.top)) {
        visit(Element::Bounds(bounds));
    }
    Ok(())
}

fn read_block(block: &PrimitiveBlock, visit: &mut dyn FnMut(Element)) {
    let (mut tags, mut nodes) = (Vec::new(), Vec::new());
    for element in block.elements() {
        tags.clear();
        match element {
            osmpbf::Element::DenseNode(node) => {
                tags.extend(node.tags());
                let at = Position { lat: node.decimicro_lat(), lon: node.decimicro_lon() };
                visit(Element::Node { id: node.id(), at, tags: &tags });
            }
            osmpbf::Element::Node(node) => {
                tags.extend(node.tags());
                let at = Position { lat: node.decimicro_lat(), lon: node.decimicro_lon() };
                visit(Element::Node { id: node.id(), at, tags: &tags });
            }
            osmpbf::Element::Way(way) => {
                tags.extend(way.tags());
                nodes.clear();
                nodes.extend(way.refs());
                for (&id, place) in nodes.iter().zip(way.node_locations()) {
                    let at = Position { lat: place.decimicro_lat(), lon: place.decimicro_lon() };
                    visit(Element::Node { id, at, tags: &[] });
                }
                visit(Element::Way { id: way.id(), nodes: &nodes, tags: &tags });
            }
            osmpbf::Element::Relation(relation) => {
                tags.extend(relation.tags());
                let ways = relation.members().filter(|member| member.member_type == RelMemberType::Way);
                let members: Vec<Member> = ways
                    .map(|way| Member { way: way.member_id, inner: matches!(way.role(), Ok("inner")) })
                    .collect();
                visit(Element::Relation { id: relation.id(), members: &members, tags: &tags });
            }
        }
    }
}
