use std::collections::{BTreeMap, HashSet};

use glam::{Mat4, Quat, Vec3};
use gltf::json::{Index, Mesh, Node};

use super::document::Document;
use crate::assets::error::{Attempt, refuse};

/// Each mesh in the default scene, with its places in the world.
pub fn instances(document: &Document) -> Attempt<BTreeMap<Index<Mesh>, Vec<Mat4>>> {
    let root = &document.root;
    if root.nodes.is_empty() {
        return Ok((0..root.meshes.len() as u32).map(|mesh| (Index::new(mesh), vec![Mat4::IDENTITY])).collect());
    }
    let tops = match (root.scene, root.scenes.first()) {
        (Some(scene), _) => document.get(scene)?.nodes.clone(),
        (None, Some(first)) => first.nodes.clone(),
        (None, None) => parentless(&root.nodes),
    };

    let mut instances = BTreeMap::<_, Vec<_>>::new();
    let mut visited = vec![false; root.nodes.len()];
    // A stack, not recursion: a file may nest as deep as it likes.
    let mut pending: Vec<_> = tops.into_iter().rev().map(|node| (node, Mat4::IDENTITY)).collect();
    while let Some((index, world_from_parent)) = pending.pop() {
        let node = document.get(index)?;
        if std::mem::replace(&mut visited[index.value()], true) {
            refuse!("node {index} is in a cycle or has two parents");
        }
        let world_from_node = world_from_parent * parent_from_node(node);
        if let Some(mesh) = node.mesh {
            // glTF ignores the transform of a skinned mesh's node.
            instances.entry(mesh).or_default().push(if node.skin.is_some() { Mat4::IDENTITY } else { world_from_node });
        }
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, world_from_node)));
    }
    Ok(instances)
}

fn parentless(nodes: &[Node]) -> Vec<Index<Node>> {
    let children: HashSet<_> = nodes.iter().flat_map(|node| &node.children).flatten().collect();
    (0..nodes.len() as u32).map(Index::new).filter(|node| !children.contains(node)).collect()
}

fn parent_from_node(node: &Node) -> Mat4 {
    match &node.matrix {
        Some(matrix) => Mat4::from_cols_array(matrix),
        None => Mat4::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from),
            Quat::from_array(node.rotation.unwrap_or_default().0).normalize(),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    }
}
