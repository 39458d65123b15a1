//! The shaders, each with its inputs and its way with depth.

use wgpu::{
    BindGroupLayout, BindingType, CompareFunction, Device, RenderPipeline, TextureFormat,
    VertexAttribute, VertexBufferLayout, VertexStepMode, vertex_attr_array,
};

use crate::scene::{Glide, Mark, Prop, Vertex};

pub const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

const SOURCE: &str =
    concat!(include_str!("common.wgsl"), include_str!("solids.wgsl"), include_str!("ground.wgsl"));

type Input = Option<VertexBufferLayout<'static>>;

const fn input<T>(step_mode: VertexStepMode, attributes: &'static [VertexAttribute]) -> Input {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

const VERTICES: Input = input::<Vertex>(
    VertexStepMode::Vertex,
    &vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Snorm8x4, 3 => Unorm8x4],
);
const PROPS: Input = input::<Prop>(
    VertexStepMode::Instance,
    &vertex_attr_array![4 => Float32x3, 5 => Float32x3, 6 => Unorm8x4],
);
const GLIDES: Input =
    input::<Glide>(VertexStepMode::Instance, &vertex_attr_array![4 => Uint16x4, 5 => Sint8x4]);
const MARKS: Input = input::<Mark>(
    VertexStepMode::Instance,
    &vertex_attr_array![4 => Float32x2, 5 => Float32x2, 6 => Float32x2, 7 => Unorm8x4],
);

/// How a pipeline treats what is already drawn.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Depth alone, as the sun sees it.
    Shadow,
    /// Hides what lies behind it.
    Solid,
    /// Level triangles that cover each other in their order, and so cannot flicker.
    Ground,
    /// A see-through square for each instance, wherever the depth compares so.
    Decal(CompareFunction),
}

pub struct Pipelines {
    pub view_layout: BindGroupLayout,
    pub texture_layout: BindGroupLayout,
    pub mesh_shadows: RenderPipeline,
    pub prop_shadows: RenderPipeline,
    pub meshes: RenderPipeline,
    pub props: RenderPipeline,
    pub bots: RenderPipeline,
    pub backdrop: RenderPipeline,
    pub ground: RenderPipeline,
    pub halos: RenderPipeline,
    pub search: RenderPipeline,
    pub marks: RenderPipeline,
    pub hidden_marks: RenderPipeline,
}

impl Pipelines {
    pub fn new(device: &Device) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("scene"),
            source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
        });
        let layouts = [view_layout(device), texture_layout(device)];
        let make = |role, vertex, fragment, inputs: &[Input]| {
            pipeline(device, &module, &layouts, role, [vertex, fragment], inputs)
        };
        let (seen, hidden) = (CompareFunction::LessEqual, CompareFunction::Greater);
        let (seen, hidden) = (Role::Decal(seen), Role::Decal(hidden));
        Self {
            mesh_shadows: make(Role::Shadow, "mesh_shadow", "", &[VERTICES]),
            prop_shadows: make(Role::Shadow, "prop_shadow", "", &[VERTICES, PROPS]),
            meshes: make(Role::Solid, "mesh_vertex", "solid_fragment", &[VERTICES]),
            props: make(Role::Solid, "prop_vertex", "solid_fragment", &[VERTICES, PROPS]),
            bots: make(Role::Solid, "bot_vertex", "bot_fragment", &[VERTICES, GLIDES]),
            backdrop: make(seen, "backdrop_vertex", "backdrop_fragment", &[]),
            ground: make(Role::Ground, "mesh_vertex", "ground_fragment", &[VERTICES]),
            halos: make(seen, "halo_vertex", "halo_fragment", &[GLIDES]),
            search: make(seen, "search_vertex", "mark_fragment", &[MARKS]),
            marks: make(seen, "mark_vertex", "mark_fragment", &[MARKS]),
            hidden_marks: make(hidden, "mark_vertex", "hidden_mark_fragment", &[MARKS]),
            view_layout: layouts[0].clone(),
            texture_layout: layouts[1].clone(),
        }
    }
}

fn pipeline(
    device: &Device,
    module: &wgpu::ShaderModule,
    [view, textures]: &[BindGroupLayout; 2],
    role: Role,
    [vertex, fragment]: [&str; 2],
    buffers: &[Input],
) -> RenderPipeline {
    let (is_shadow, is_decal) = (role == Role::Shadow, matches!(role, Role::Decal(_)));
    let groups = [Some(view), Some(textures)];
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: if is_shadow { &groups[..1] } else { &groups },
        ..Default::default()
    });
    let blend = is_decal.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = [Some(wgpu::ColorTargetState { blend, ..COLOR.into() })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(vertex),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: (!is_shadow).then_some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &targets,
        }),
        primitive: role.primitive(),
        depth_stencil: Some(role.depth()),
        multisample: wgpu::MultisampleState {
            count: if is_shadow { 1 } else { SAMPLES },
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    })
}

impl Role {
    fn primitive(self) -> wgpu::PrimitiveState {
        use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
        wgpu::PrimitiveState {
            topology: if matches!(self, Self::Decal(_)) { TriangleStrip } else { TriangleList },
            front_face: wgpu::FrontFace::Cw,
            cull_mode: matches!(self, Self::Solid | Self::Shadow).then_some(wgpu::Face::Back),
            ..Default::default()
        }
    }

    fn depth(self) -> wgpu::DepthStencilState {
        let slope_scale = if self == Self::Shadow { 1.5 } else { 0.0 };
        wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(matches!(self, Self::Solid | Self::Shadow)),
            depth_compare: Some(match self {
                Self::Decal(compare) => compare,
                _ => CompareFunction::LessEqual,
            }),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
        }
    }
}

fn view_layout(device: &Device) -> BindGroupLayout {
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    layout(device, wgpu::ShaderStages::VERTEX_FRAGMENT, &[uniform])
}

fn texture_layout(device: &Device) -> BindGroupLayout {
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let colors = texture(wgpu::TextureSampleType::Float { filterable: true });
    let bindings = [
        texture(wgpu::TextureSampleType::Depth),
        BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        colors,
        colors,
        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ];
    layout(device, wgpu::ShaderStages::FRAGMENT, &bindings)
}

fn layout(device: &Device, visibility: wgpu::ShaderStages, all: &[BindingType]) -> BindGroupLayout {
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(all).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}
