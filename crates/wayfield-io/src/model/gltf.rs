//! A model as glTF 2.0, in metres: binary (`.glb`), or JSON with its data inside (`.gltf`).

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use wayfield_gen::World;

use super::{Model, Part};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

pub(crate) fn write_binary(world: &World, out: &mut impl Write) -> io::Result<()> {
    let (document, data) = describe(world);
    let mut text = serde_json::to_vec(&document)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let too_large = |_| io::Error::other("the model is over the 4 GB that a .glb file can hold");
    let total = u32::try_from(28 + text.len() + data.len()).map_err(too_large)?;
    out.write_all([*b"glTF", 2u32.to_le_bytes(), total.to_le_bytes()].as_flattened())?;
    for (kind, chunk) in [(b"JSON", &text), (b"BIN\0", &data)] {
        out.write_all([(chunk.len() as u32).to_le_bytes(), *kind].as_flattened())?;
        out.write_all(chunk)?;
    }
    Ok(())
}

pub(crate) fn write_json(world: &World, out: &mut impl Write) -> io::Result<()> {
    let (mut document, data) = describe(world);
    document["buffers"][0]["uri"] =
        format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(data)).into();
    Ok(serde_json::to_writer(out, &document)?)
}

/// The document and its one buffer. Each part is a node with its own mesh and material.
fn describe(world: &World) -> (Value, Vec<u8>) {
    let (model, mut buffer) = (Model::of(world), Buffer::default());
    let scale = world.location.unwrap_or_default().metres_per_cell as f32;
    let (mut nodes, mut meshes, mut materials) = (Vec::new(), Vec::new(), Vec::new());
    for (number, Part { name, color, mesh }) in model.parts.into_iter().enumerate() {
        let positions: Vec<[f32; 3]> =
            mesh.positions.iter().map(|point| point.map(|n| n * scale)).collect();
        let attributes = json!({"POSITION": buffer.add_vectors(&positions), "NORMAL": buffer.add_vectors(&mesh.normals)});
        let indices = buffer.add_indices(mesh.triangles.as_flattened());
        nodes.push(json!({"name": name, "mesh": number}));
        meshes.push(json!({"name": name, "primitives": [{"attributes": attributes, "indices": indices, "material": number}]}));
        let surface =
            json!({"baseColorFactor": linear(color), "metallicFactor": 0, "roughnessFactor": 0.9});
        materials.push(json!({"name": name, "pbrMetallicRoughness": surface}));
    }
    let document = json!({
        "asset": {"version": "2.0", "generator": "Wayfield"},
        "scene": 0, "scenes": [{"nodes": (0..nodes.len()).collect::<Vec<_>>()}],
        "nodes": nodes, "meshes": meshes, "materials": materials,
        "accessors": buffer.accessors, "bufferViews": buffer.views,
        "buffers": [{"byteLength": buffer.data.len()}],
    });
    (document, buffer.data)
}

/// glTF wants light, not sRGB codes. Rounding hides how platforms differ in `powf`.
fn linear(color: u32) -> [f64; 4] {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue, 255]
        .map(|code| (((f64::from(code) / 255.0 + 0.055) / 1.055).powf(2.4) * 1e4).round() / 1e4)
}

#[derive(Default)]
struct Buffer {
    data: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn add_vectors(&mut self, vectors: &[[f32; 3]]) -> usize {
        let extreme = |pick: fn(f32, f32) -> f32| {
            vectors.iter().copied().reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis])))
        };
        let accessor = json!({
            "componentType": FLOAT, "type": "VEC3", "count": vectors.len(),
            "min": extreme(f32::min), "max": extreme(f32::max),
        });
        self.add(accessor, ARRAY_BUFFER, vectors.as_flattened().iter().map(|n| n.to_le_bytes()))
    }

    fn add_indices(&mut self, indices: &[u32]) -> usize {
        let accessor =
            json!({"componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len()});
        self.add(accessor, ELEMENT_ARRAY_BUFFER, indices.iter().map(|index| index.to_le_bytes()))
    }

    fn add(
        &mut self,
        mut accessor: Value,
        target: u32,
        words: impl Iterator<Item = [u8; 4]>,
    ) -> usize {
        let offset = self.data.len();
        self.data.extend(words.flatten());
        accessor["bufferView"] = self.views.len().into();
        self.views.push(json!({"buffer": 0, "byteOffset": offset, "byteLength": self.data.len() - offset, "target": target}));
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }
}
