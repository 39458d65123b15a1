//! Draws a [`Frame`] with wgpu. It keeps copies of the scene and decides nothing.

mod gpu;
mod pipelines;
mod view;

use glam::Mat4;
use wgpu::{BindingResource, RenderPass, RenderPipeline, TextureUsages};

pub use gpu::{Canvas, Gpu};

use crate::{
    Frame,
    scene::{Scene, Shape},
};
use gpu::{List, Triangles, whole};
use pipelines::{COLOR, DEPTH, Pipelines};
use view::{Likeness, SHADOW_SIZE, View, sight};

pub struct Renderer {
    pub gpu: Gpu,
    pipelines: Pipelines,
    shapes: [Triangles; Shape::ALL.len()],
    view: wgpu::Buffer,
    view_group: wgpu::BindGroup,
    shadow_map: wgpu::TextureView,
    world: Option<WorldCopy>,
    bots: List,
    route: List,
    marks: List,
    /// The markers of each shape.
    markers: [List; Shape::ALL.len()],
}

/// All that lasts as long as one world.
struct WorldCopy {
    stamp: u64,
    ground: Triangles,
    slab: List,
    chunks: Vec<ChunkCopy>,
    cells: wgpu::Texture,
    overlay: wgpu::Texture,
    overlay_stamp: u64,
    textures: wgpu::BindGroup,
    /// The sun's view and the squash that the shadow map holds, unless an edit has outdated it.
    shadowed: Option<(Mat4, f32)>,
}

#[derive(Default)]
struct ChunkCopy {
    stamp: u64,
    mesh: Triangles,
    blocks: List,
    trees: List,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let pipelines = Pipelines::new(&gpu.device);
        let view = gpu.buffer(size_of::<View>(), wgpu::BufferUsages::UNIFORM);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        Self {
            shapes: Shape::ALL.map(|shape| Triangles::new(&gpu, &shape.mesh())),
            view_group: gpu.bind(&pipelines.view_layout, [view.as_entire_binding()]),
            shadow_map: whole(&gpu.texture([SHADOW_SIZE; 2], DEPTH, 1, usage)),
            world: None,
            bots: List::default(),
            route: List::default(),
            marks: List::default(),
            markers: Default::default(),
            gpu,
            pipelines,
            view,
        }
    }

    pub fn draw(&mut self, frame: &Frame, canvas: &mut Canvas) {
        let view = View::new(frame, canvas.size());
        let likeness = Some(Likeness::new(frame, view));
        if std::mem::replace(&mut canvas.shows, likeness) == canvas.shows {
            return;
        }
        let kept = self.world.take().filter(|world| world.stamp == frame.scene.ground().stamp());
        let mut world = kept.unwrap_or_else(|| self.copy_world(frame.scene));
        world.mirror(&self.gpu, frame);
        self.upload(frame, &view, canvas);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let shadowed = (view.sun_matrix, frame.squash);
        if world.shadowed.replace(shadowed) != Some(shadowed) {
            let mut pass = self.begin(&mut encoder, None, &self.shadow_map);
            let pipelines = [&self.pipelines.mesh_shadows, &self.pipelines.prop_shadows];
            self.draw_chunks(&mut pass, pipelines, &world.in_sight(frame.scene, view.sun_matrix));
        }
        let picture = canvas.view();
        let mut pass = self.begin(&mut encoder, Some([&canvas.samples, &picture]), &canvas.depth);
        pass.set_bind_group(1, &world.textures, &[]);
        self.draw_world(&mut pass, &world, &world.in_sight(frame.scene, view.matrix));
        self.draw_life(&mut pass, &canvas.search, frame);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.world = Some(world);
    }

    fn copy_world(&self, scene: &Scene) -> WorldCopy {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let [cells, overlay] = [(); 2].map(|()| {
            self.gpu.texture(scene.size().to_array().map(|side| side as u32), COLOR, 1, usage)
        });
        let [comparing, smooth] = [Some(wgpu::CompareFunction::LessEqual), None].map(|compare| {
            let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
            let sampler =
                wgpu::SamplerDescriptor { mag_filter, min_filter, compare, ..Default::default() };
            self.gpu.device.create_sampler(&sampler)
        });
        let (cells_view, overlay_view) = (whole(&cells), whole(&overlay));
        let resources = [
            BindingResource::TextureView(&self.shadow_map),
            BindingResource::Sampler(&comparing),
            BindingResource::TextureView(&cells_view),
            BindingResource::TextureView(&overlay_view),
            BindingResource::Sampler(&smooth),
        ];
        let mut slab = List::default();
        slab.write(&self.gpu, &[scene.slab()]);
        WorldCopy {
            stamp: scene.ground().stamp(),
            ground: Triangles::new(&self.gpu, scene.ground()),
            chunks: scene.chunks().iter().map(|_| ChunkCopy::default()).collect(),
            textures: self.gpu.bind(&self.pipelines.texture_layout, resources),
            overlay_stamp: 0,
            shadowed: None,
            slab,
            cells,
            overlay,
        }
    }

    fn upload(&mut self, frame: &Frame, view: &View, canvas: &mut Canvas) {
        self.gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(view));
        self.bots.mirror(&self.gpu, frame.bots);
        frame.route.into_iter().for_each(|line| self.route.mirror(&self.gpu, line));
        self.marks.write(&self.gpu, &frame.marks);
        if let Some((marks, _)) = frame.search {
            canvas.search.mirror(&self.gpu, marks);
        }
        for (shape, list) in Shape::ALL.into_iter().zip(&mut self.markers) {
            let markers = frame.markers.iter().filter(|marker| marker.0 == shape);
            list.write(&self.gpu, &markers.map(|marker| marker.1).collect::<Vec<_>>());
        }
    }

    /// Begins a pass into `depth`, and into samples that are resolved to a picture.
    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        color: Option<[&wgpu::TextureView; 2]>,
        depth: &wgpu::TextureView,
    ) -> RenderPass<'a> {
        let color = color.map(|[samples, picture]| wgpu::RenderPassColorAttachment {
            view: samples,
            depth_slice: None,
            resolve_target: Some(picture),
            ops: wgpu::Operations::default(),
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: color.map(Some).as_slice(),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    ..Default::default()
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_group, &[]);
        pass
    }

    fn draw_chunks(
        &self,
        pass: &mut RenderPass,
        [meshes, props]: [&RenderPipeline; 2],
        chunks: &[&ChunkCopy],
    ) {
        pass.set_pipeline(meshes);
        chunks.iter().for_each(|chunk| chunk.mesh.draw(pass));
        pass.set_pipeline(props);
        for chunk in chunks {
            self.shapes[Shape::Block as usize].draw_copies(pass, &chunk.blocks);
            self.shapes[Shape::Tree as usize].draw_copies(pass, &chunk.trees);
        }
    }

    fn draw_world(&self, pass: &mut RenderPass, world: &WorldCopy, chunks: &[&ChunkCopy]) {
        self.draw_chunks(pass, [&self.pipelines.meshes, &self.pipelines.props], chunks);
        self.shapes[Shape::Block as usize].draw_copies(pass, &world.slab);
        pass.set_pipeline(&self.pipelines.backdrop);
        pass.draw(0..4, 0..1);
        pass.set_pipeline(&self.pipelines.ground);
        world.ground.draw(pass);
    }

    fn draw_life(&self, pass: &mut RenderPass, search: &List, frame: &Frame) {
        let Pipelines { halos, marks, hidden_marks, .. } = &self.pipelines;
        pass.set_pipeline(&self.pipelines.search);
        search.draw_squares(pass, frame.search.map_or(0, |(_, shown)| shown));
        pass.set_pipeline(halos);
        self.bots.draw_squares(pass, self.bots.count);
        for pipeline in [hidden_marks, marks] {
            pass.set_pipeline(pipeline);
            self.route.draw_squares(pass, frame.route.map_or(0, |_| self.route.count));
            self.marks.draw_squares(pass, self.marks.count);
        }
        pass.set_pipeline(&self.pipelines.bots);
        self.shapes[Shape::Bot as usize].draw_copies(pass, &self.bots);
        pass.set_pipeline(&self.pipelines.props);
        for (shape, markers) in self.shapes.iter().zip(&self.markers) {
            shape.draw_copies(pass, markers);
        }
    }
}

impl WorldCopy {
    /// Uploads the chunks and the overlay that are new.
    fn mirror(&mut self, gpu: &Gpu, frame: &Frame) {
        for (copy, chunk) in self.chunks.iter_mut().zip(frame.scene.chunks()) {
            if copy.stamp != chunk.stamp() {
                copy.stamp = chunk.stamp();
                copy.mesh = Triangles::new(gpu, &chunk.mesh);
                copy.blocks.write(gpu, &chunk.blocks);
                copy.trees.write(gpu, &chunk.trees);
                gpu.write_texels(&self.cells, chunk.rect, &chunk.texels);
                self.shadowed = None;
            }
        }
        if let Some(overlay) = frame.overlay.filter(|layer| layer.stamp() != self.overlay_stamp) {
            self.overlay_stamp = overlay.stamp();
            gpu.write_texels(&self.overlay, overlay.bounds(), overlay.values());
        }
    }

    fn in_sight(&self, scene: &Scene, matrix: Mat4) -> Vec<&ChunkCopy> {
        let sees = sight(matrix);
        let chunks = self.chunks.iter().zip(scene.boxes());
        chunks.filter(|(_, bounds)| sees(bounds)).map(|(chunk, _)| chunk).collect()
    }
}
