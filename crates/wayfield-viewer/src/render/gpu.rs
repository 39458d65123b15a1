//! Buffers, textures and pictures on the graphics adapter.

use bytemuck::Pod;
use image::RgbaImage;
use wayfield::Rect;
use wgpu::{BufferUsages, RenderPass, Texture, TextureFormat, TextureUsages, TextureView};

use super::{
    pipelines::{COLOR, DEPTH, SAMPLES},
    view::Likeness,
};
use crate::{Stamped, scene::Mesh, work::Pending};

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    pub fn buffer(&self, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        format: TextureFormat,
        sample_count: u32,
        usage: TextureUsages,
    ) -> Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    pub fn write_texels(&self, texture: &Texture, rect: Rect, texels: &[[u8; 4]]) {
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(u32::from);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..texture.as_image_copy()
            },
            texels.as_flattened(),
            rows_of(4 * width),
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// The pixels of canvases of one size, side by side. They come once the device is polled.
    pub fn read(&self, canvases: &[&Canvas]) -> Pending<Option<RgbaImage>> {
        let ([width, height], count) = (canvases[0].size(), canvases.len() as u32);
        let row = 4 * width * count;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.buffer((stride * height) as usize, BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for (before, Canvas { picture, .. }) in (0..).zip(canvases) {
            let offset = before * u64::from(4 * width);
            let layout = wgpu::TexelCopyBufferLayout { offset, ..rows_of(stride) };
            let copy = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            encoder.copy_texture_to_buffer(picture.as_image_copy(), copy, picture.size());
        }
        self.queue.submit([encoder.finish()]);

        let (deliver, pending) = Pending::promise();
        buffer.clone().map_async(wgpu::MapMode::Read, .., move |_| {
            deliver(buffer.get_mapped_range(..).ok().and_then(|bytes| {
                let rows = bytes.chunks(stride as usize).map(|padded| &padded[..row as usize]);
                RgbaImage::from_raw(width * count, height, rows.collect::<Vec<_>>().concat())
            }));
        });
        pending
    }

    pub fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }
}

fn rows_of(bytes: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes), ..Default::default() }
}

pub fn whole(texture: &Texture) -> TextureView {
    texture.create_view(&Default::default())
}

/// A copy of a slice. Its buffer is kept while it is large enough.
#[derive(Default)]
pub struct List {
    buffer: Option<wgpu::Buffer>,
    pub count: u32,
    stamp: u64,
}

impl List {
    pub fn write<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        self.write_as(gpu, items, BufferUsages::VERTEX);
    }

    /// Writes `items` unless they are here already.
    pub fn mirror<T: Pod>(&mut self, gpu: &Gpu, items: &Stamped<Vec<T>>) {
        if std::mem::replace(&mut self.stamp, items.stamp()) != items.stamp() {
            self.write(gpu, items);
        }
    }

    fn write_as<T: Pod>(&mut self, gpu: &Gpu, items: &[T], usage: BufferUsages) {
        // A search over the largest map can leave more marks than a buffer holds.
        let most = gpu.device.limits().max_buffer_size / size_of::<T>() as u64;
        let items = &items[..most.min(items.len() as u64) as usize];
        let bytes: &[u8] = bytemuck::cast_slice(items);
        self.count = items.len() as u32;
        if !bytes.is_empty() {
            self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
            let buffer = self.buffer.get_or_insert_with(|| gpu.buffer(bytes.len(), usage));
            gpu.queue.write_buffer(buffer, 0, bytes);
        }
    }

    fn slice(&self) -> Option<wgpu::BufferSlice<'_>> {
        self.buffer.as_ref().filter(|_| self.count > 0).map(|buffer| buffer.slice(..))
    }

    /// Draws a square for each of the first `count` items.
    pub fn draw_squares(&self, pass: &mut RenderPass, count: u32) {
        if let Some(items) = self.slice() {
            pass.set_vertex_buffer(0, items);
            pass.draw(0..4, 0..count.min(self.count));
        }
    }
}

/// A copy of a mesh.
#[derive(Default)]
pub struct Triangles {
    vertices: List,
    indices: List,
}

impl Triangles {
    pub fn new(gpu: &Gpu, mesh: &Mesh) -> Self {
        let mut triangles = Self::default();
        triangles.vertices.write(gpu, &mesh.vertices);
        triangles.indices.write_as(gpu, &mesh.indices, BufferUsages::INDEX);
        triangles
    }

    pub fn draw(&self, pass: &mut RenderPass) {
        self.draw_times(pass, 1);
    }

    pub fn draw_copies(&self, pass: &mut RenderPass, copies: &List) {
        if let Some(slice) = copies.slice() {
            pass.set_vertex_buffer(1, slice);
            self.draw_times(pass, copies.count);
        }
    }

    fn draw_times(&self, pass: &mut RenderPass, times: u32) {
        if let Some((vertices, indices)) = self.vertices.slice().zip(self.indices.slice()) {
            pass.set_vertex_buffer(0, vertices);
            pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..self.indices.count, 0, 0..times);
        }
    }
}

/// A picture that the renderer draws into.
pub struct Canvas {
    pub(super) picture: Texture,
    pub(super) samples: TextureView,
    pub(super) depth: TextureView,
    /// The marks of the search that this canvas shows.
    pub(super) search: List,
    pub(super) shows: Option<Likeness>,
}

impl Canvas {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        let read = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        Self {
            picture: gpu.texture(size, COLOR, 1, drawn | read),
            samples: whole(&gpu.texture(size, COLOR, SAMPLES, drawn)),
            depth: whole(&gpu.texture(size, DEPTH, SAMPLES, drawn)),
            search: List::default(),
            shows: None,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.picture.width(), self.picture.height()]
    }

    pub fn view(&self) -> TextureView {
        whole(&self.picture)
    }
}
