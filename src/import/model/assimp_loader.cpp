#include "import/model/assimp_loader.hpp"

#include <assimp/ai_assert.h>
#include <assimp/cimport.h>
#include <assimp/material.h>

#include <cstdlib>

#include "core/log.hpp"
#include "core/shared_library.hpp"

namespace chamfer::importer {
namespace {

const Result<SharedLibrary>& assimp_library() {
    static const Result<SharedLibrary> library = SharedLibrary::load(assimp_library_name);
    return library;
}

}  // namespace

bool needs_assimp(const Path& file) {
    const std::string extension = extension_of(file);
    return extension == ".fbx" || extension == ".obj";
}

Result<> load_assimp() {
    if (assimp_library()) return {};
    return fail(fmt::format("the library that reads FBX and OBJ is missing ({})", assimp_library().error().cause),
                "pack the game again with this file in it, or export it as glTF");
}

}  // namespace chamfer::importer

// The functions that we and Assimp's headers call, each of which passes the call on.
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are lists in parentheses already.
#define PASS_ON(Return, name, parameters, arguments)                                                            \
    Return name parameters {                                                                                    \
        return reinterpret_cast<decltype(&(name))>(chamfer::importer::assimp_library()->find(#name)) arguments; \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define PASS_ON_GETTER(name, Value)                                                                    \
    PASS_ON(aiReturn, name, (const aiMaterial* m, const char* key, unsigned t, unsigned i, Value out), \
            (m, key, t, i, out))
#define PASS_ON_LIST_GETTER(name, Value)                                                                               \
    PASS_ON(aiReturn, name, (const aiMaterial* m, const char* key, unsigned t, unsigned i, Value out, unsigned* most), \
            (m, key, t, i, out, most))

PASS_ON(const aiScene*, aiImportFileExWithProperties,
        (const char* file, unsigned steps, aiFileIO* files, const aiPropertyStore* store), (file, steps, files, store))
PASS_ON(void, aiReleaseImport, (const aiScene* scene), (scene))
PASS_ON(const char*, aiGetErrorString, (), ())
PASS_ON(aiPropertyStore*, aiCreatePropertyStore, (), ())
PASS_ON(void, aiReleasePropertyStore, (aiPropertyStore * store), (store))
PASS_ON(void, aiSetImportPropertyInteger, (aiPropertyStore * store, const char* name, int value), (store, name, value))
PASS_ON_GETTER(aiGetMaterialColor, aiColor4D*)
PASS_ON_GETTER(aiGetMaterialProperty, const aiMaterialProperty**)
PASS_ON_GETTER(aiGetMaterialString, aiString*)
PASS_ON_GETTER(aiGetMaterialUVTransform, aiUVTransform*)
PASS_ON_LIST_GETTER(aiGetMaterialFloatArray, ai_real*)
PASS_ON_LIST_GETTER(aiGetMaterialIntegerArray, int*)
PASS_ON(unsigned, aiGetMaterialTextureCount, (const aiMaterial* m, aiTextureType kind), (m, kind))
PASS_ON(aiReturn, aiGetMaterialTexture,
        (const aiMaterial* m, aiTextureType kind, unsigned i, aiString* path, aiTextureMapping* mapping, unsigned* set,
         ai_real* blend, aiTextureOp* operation, aiTextureMapMode* modes, unsigned* flags),
        (m, kind, i, path, mapping, set, blend, operation, modes, flags))

void Assimp::aiAssertViolation(const char* expression, const char* file, int line) {
    chamfer::log::error("{}:{}: assertion '{}' failed", file, line, expression);
    std::abort();
}
