#include "island.h"

#include "island.frag.h"
#include "island.vert.h"

// Level, 7 m up and 55 m from the island, with reversed infinite depth.
const Camera CAMERA = {
    .view_from_world = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -7, -55, 1},
    .clip_from_view = {2.0f * HEIGHT / WIDTH, 0, 0, 0, 0, -2, 0, 0, 0, 0, 0, -1, 0, 0, 0.1f, 0},
};
const VkViewport VIEWPORT = {.width = WIDTH, .height = HEIGHT, .maxDepth = 1};
const float SKY[3] = {0.35f, 0.55f, 0.85f};
static const int32_t CELLS = 128;

static VkPipelineShaderStageCreateInfo stage(const Engine *engine, VkShaderStageFlagBits kind, const uint32_t *code,
                                             size_t size) {
    VkPipelineShaderStageCreateInfo made = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind,
                                            .pName = "main"};
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    VK(vkCreateShaderModule(engine->device, &module, NULL, &made.module));
    return made;
}

Island island_create(const Engine *engine) {
    Island island = {
        .colour = image_create(engine, VK_FORMAT_R16G16B16A16_SFLOAT,
                               VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT),
        .depth = image_create(engine, VK_FORMAT_D32_SFLOAT,
                              VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT),
    };
    VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof CAMERA},
    };
    VK(vkCreatePipelineLayout(engine->device, &layout, NULL, &island.layout));
    VkPipelineShaderStageCreateInfo stages[] = {
        stage(engine, VK_SHADER_STAGE_VERTEX_BIT, island_vert, sizeof island_vert),
        stage(engine, VK_SHADER_STAGE_FRAGMENT_BIT, island_frag, sizeof island_frag),
    };
    stages[0].pSpecializationInfo =
        &(VkSpecializationInfo){1, &(VkSpecializationMapEntry){.size = sizeof CELLS}, sizeof CELLS, &CELLS};
    VkGraphicsPipelineCreateInfo pipeline = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        &(VkPipelineRenderingCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, .colorAttachmentCount = 1,
                                         .pColorAttachmentFormats = &island.colour.format,
                                         .depthAttachmentFormat = island.depth.format},
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
        .pViewportState = &(VkPipelineViewportStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .pViewports = &VIEWPORT,
            .scissorCount = 1, .pScissors = &(VkRect2D){.extent = {WIDTH, HEIGHT}}},
        .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,
            .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_GREATER},
        .pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
            .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}},
        .layout = island.layout,
    };
    VK(vkCreateGraphicsPipelines(engine->device, VK_NULL_HANDLE, 1, &pipeline, NULL, &island.pipeline));
    for (int index = 0; index < 2; index++) vkDestroyShaderModule(engine->device, stages[index].module, NULL);
    return island;
}

// Throws an image's contents away, and describes it as a cleared attachment.
static VkRenderingAttachmentInfo cleared(const Engine *engine, const Image *image, VkImageLayout layout,
                                         VkClearValue value) {
    VkImageMemoryBarrier2 barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
        .newLayout = layout,
        .image = image->image,
        .subresourceRange = image->range,
    };
    VkDependencyInfo dependency = {VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1,
                                   .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(engine->commands, &dependency);
    return (VkRenderingAttachmentInfo){VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = image->view,
                                       .imageLayout = layout, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .clearValue = value};
}

void island_draw(const Engine *engine, const Island *island) {
    VkRenderingAttachmentInfo colour = cleared(engine, &island->colour, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                               (VkClearValue){.color.float32 = {SKY[0], SKY[1], SKY[2], 1}});
    VkRenderingAttachmentInfo depth = cleared(engine, &island->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                                              (VkClearValue){.depthStencil.depth = 0});
    VkRenderingInfo rendering = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = {WIDTH, HEIGHT},
                                 .layerCount = 1, .colorAttachmentCount = 1, .pColorAttachments = &colour,
                                 .pDepthAttachment = &depth};
    vkCmdBeginRendering(engine->commands, &rendering);
    vkCmdBindPipeline(engine->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, island->pipeline);
    vkCmdPushConstants(engine->commands, island->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof CAMERA, &CAMERA);
    vkCmdDraw(engine->commands, 4, CELLS * CELLS, 0, 0);
    vkCmdEndRendering(engine->commands);
}

void island_destroy(const Engine *engine, const Island *island) {
    vkDestroyPipeline(engine->device, island->pipeline, NULL);
    vkDestroyPipelineLayout(engine->device, island->layout, NULL);
    image_destroy(engine, &island->colour);
    image_destroy(engine, &island->depth);
}
