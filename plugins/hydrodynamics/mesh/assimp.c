/* Reads STL and OBJ files for the view, through Assimp. */
#include <fhsim/plugin.h>
#include <internal/modules.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Cutting a face into triangles takes a time that grows with the square of its corners. */
enum { MOST_CORNERS = 1000 };

typedef struct mesh_file {
    const char *path, *format;
    const char *bytes;
    size_t size;
} mesh_file;

static fh_status fail_broken(fh_context *context, const char *path) {
    return fh_fail_at(context, "Mesh",
                      "%s is broken or cut short; export it again. Assimp says: %s", path,
                      aiGetErrorString());
}

/* Gives the number that its faces will make. Points and lines are not drawn. */
static size_t count_triangles(const struct aiScene *scene, size_t *most_corners) {
    size_t count = 0;
    *most_corners = 0;
    for (size_t m = 0; m < scene->mNumMeshes; m++) {
        for (size_t f = 0; f < scene->mMeshes[m]->mNumFaces; f++) {
            const size_t corners = scene->mMeshes[m]->mFaces[f].mNumIndices;
            count += corners > 2 ? corners - 2 : 0;
            *most_corners = corners > *most_corners ? corners : *most_corners;
        }
    }
    return count;
}

/* Assimp takes a text STL as far as it goes. A binary one has 84 bytes and 50 for each triangle. */
static bool is_cut_short(const mesh_file *file, size_t triangles) {
    return strcmp(file->format, "stl") == 0 && file->size != 84 + 50 * triangles &&
           !memmem(file->bytes, file->size, "endsolid", 8);
}

/* Joining the corners would hide one that is no number. */
static bool is_finite(const struct aiScene *scene) {
    bool found = true;
    for (size_t m = 0; m < scene->mNumMeshes; m++) {
        for (size_t i = 0; i < scene->mMeshes[m]->mNumVertices; i++) {
            const struct aiVector3D *at = &scene->mMeshes[m]->mVertices[i];
            found &= isfinite(at->x + at->y + at->z) != 0;
        }
    }
    return found;
}

static fh_status check_scene(fh_context *context, const mesh_file *file,
                             const struct aiScene *scene) {
    const char *path = file->path;
    size_t corners;
    const size_t count = count_triangles(scene, &corners);
    if (is_cut_short(file, count)) {
        return fh_fail_at(context, "Mesh", "%s is broken or cut short; export it again", path);
    }
    if (!is_finite(scene)) {
        return fh_fail_at(context, "Mesh", "%s has a corner that is no finite number", path);
    }
    if (count == 0) {
        return fh_fail_at(context, "Mesh", "%s has no faces; export the surface as a mesh", path);
    }
    if (count > MOST_TRIANGLES) {
        return fh_fail_at(context, "Mesh",
                          "%s has %zu triangles, and the limit is %d; make it coarser", path, count,
                          MOST_TRIANGLES);
    }
    if (corners > MOST_CORNERS) {
        return fh_fail_at(context, "Mesh",
                          "%s has a face with %zu corners, and the limit is %d; export triangles",
                          path, corners, MOST_CORNERS);
    }
    return FH_OK;
}

/* Neither format has transforms, so the parts are simply put together. */
static fh_status copy_parts(fh_context *context, const struct aiScene *scene, triangle_mesh *to) {
    size_t points = 0, corners;
    for (size_t m = 0; m < scene->mNumMeshes; m++) {
        points += scene->mMeshes[m]->mNumVertices;
    }
    *to = (triangle_mesh){
        .points = fh_allocate(context, 3 * points, sizeof(double)),
        .corners = fh_allocate(context, 3 * count_triangles(scene, &corners), sizeof(double))};
    if (!to->points || !to->corners) {
        return FH_FAIL;
    }
    for (size_t m = 0; m < scene->mNumMeshes; m++) {
        const struct aiMesh *part = scene->mMeshes[m];
        for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces;
             face++) {
            for (size_t i = 0; face->mNumIndices == 3 && i < 3; i++) {
                to->corners[3 * to->triangle_count + i] =
                    (double)(to->point_count + face->mIndices[i]);
            }
            to->triangle_count += face->mNumIndices == 3;
        }
        for (size_t i = 0; i < part->mNumVertices; i++) {
            double *point = to->points + 3 * to->point_count++;
            point[0] = part->mVertices[i].x;
            point[1] = part->mVertices[i].y;
            point[2] = part->mVertices[i].z;
        }
    }
    return FH_OK;
}

static fh_status import(fh_context *context, const mesh_file *file, triangle_mesh *mesh) {
    const char *path = file->path;
    const struct aiScene *scene =
        aiImportFileFromMemory(file->bytes, (unsigned)file->size, 0, file->format);
    if (!scene) {
        return fail_broken(context, path);
    }
    fh_status status = check_scene(context, file, scene);
    if (status == FH_OK) {
        /* The view shades smoothly where triangles share corners, which their normals would part.
         */
        scene = aiApplyPostProcessing(scene, aiProcess_Triangulate | aiProcess_DropNormals |
                                                 aiProcess_JoinIdenticalVertices);
        status = scene ? copy_parts(context, scene, mesh) : fail_broken(context, path);
    }
    aiReleaseImport(scene);
    return status;
}

/* Assimp would open the file that an OBJ's `mtllib` names, and crashes on a damaged one. Materials
 * are not drawn, and no word of the geometry has an m, so a # in its place puts them out of play.
 */
static void hide_materials(char *bytes, size_t size) {
    for (char *at = bytes; (at = memchr(at, 'm', size - (size_t)(at - bytes)));) {
        *at = '#';
    }
}

FH_PLUGIN_EXPORT mesh_reader fh_mesh_entry;
fh_status fh_mesh_entry(fh_context *context, const char *path, const char *format, size_t size,
                        triangle_mesh *mesh) {
    char *bytes = malloc(size);
    FILE *stream = bytes ? fopen(path, "rb") : NULL;
    fh_status status = FH_OK;
    if (!stream || fread(bytes, 1, size, stream) != size) {
        status = fh_fail_at(context, "Mesh", "cannot read %s: %s", path, strerror(errno));
    } else {
        if (strcmp(format, "obj") == 0) {
            hide_materials(bytes, size);
        }
        /* Assimp would pass over an OBJ's first line with its byte order mark. */
        const size_t mark = size > 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        const mesh_file file = {path, format, bytes + mark, size - mark};
        status = import(context, &file, mesh);
    }
    if (stream) {
        fclose(stream);
    }
    free(bytes);
    return status;
}
