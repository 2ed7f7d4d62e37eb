#include "formats/gltf/draco_mesh.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct DracoMesh {
    draco::Mesh mesh;
};

static draco::DecoderBuffer open_stream(const unsigned char *data, size_t size)
{
    draco::DecoderBuffer stream;
    stream.Init(reinterpret_cast<const char *>(data), size);
    return stream;
}

// Draco sizes its arrays by counts in the stream, so a damaged one can make either of these two throw.

bool draco_declared_triangles(const unsigned char *data, size_t size, uint32_t *count)
try {
    draco::DecoderBuffer stream = open_stream(data, size);
    draco::DracoHeader header;
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH ||
        DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor) < DRACO_BITSTREAM_VERSION(2, 2))
        return false;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata))
        return false;
    uint8_t traversal = 0;
    uint32_t vertices = 0;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING &&
        !(stream.Decode(&traversal) && draco::DecodeVarint(&vertices, &stream)))
        return false;
    if (!draco::DecodeVarint(count, &stream))
        return false;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING && !draco::DecodeVarint(&vertices, &stream))
        return false;
    // Vertices that no triangle uses take memory too.
    *count = std::max(*count, vertices / 3);
    return true;
} catch (const std::exception &) {
    return false;
}

DracoMesh *draco_mesh_decode(const unsigned char *data, size_t size)
try {
    draco::DecoderBuffer stream = open_stream(data, size);
    std::unique_ptr<DracoMesh> decoded(new DracoMesh);
    if (!draco::Decoder().DecodeBufferToGeometry(&stream, &decoded->mesh).ok())
        return nullptr;
    for (int i = 0; i < decoded->mesh.num_attributes(); i++)
        decoded->mesh.attribute(i)->set_normalized(false);
    return decoded.release();
} catch (const std::exception &) {
    return nullptr;
}

void draco_mesh_free(DracoMesh *mesh)
{
    delete mesh;
}

size_t draco_mesh_vertex_count(const DracoMesh *mesh)
{
    return mesh->mesh.num_points();
}

size_t draco_mesh_index_count(const DracoMesh *mesh)
{
    return size_t{3} * mesh->mesh.num_faces();
}

void draco_mesh_read_indices(const DracoMesh *mesh, float *indices)
{
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->mesh.face(face))
            *indices++ = static_cast<float>(corner.value());
}

int draco_mesh_attribute_width(const DracoMesh *mesh, uint32_t id)
{
    const draco::PointAttribute *attribute = mesh->mesh.GetAttributeByUniqueId(id);
    return attribute ? attribute->num_components() : 0;
}

bool draco_mesh_read_attribute(const DracoMesh *mesh, uint32_t id, float *numbers)
{
    const draco::PointAttribute &attribute = *mesh->mesh.GetAttributeByUniqueId(id);
    if (!attribute.is_mapping_identity() && attribute.indices_map_size() < mesh->mesh.num_points())
        return false;
    for (draco::PointIndex point(0); point < mesh->mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() || !attribute.ConvertValue(value, numbers))
            return false;
        numbers += attribute.num_components();
    }
    return true;
}
