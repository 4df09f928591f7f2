#include "editor/model/post_chain.hpp"

#include "draw/post.hpp"

namespace chamfer::editor {
namespace {

Value default_of(const ShaderParameter& parameter) {
    const Vec4& initial = parameter.initial;
    if (parameter.type == ShaderParameter::Type::texture) return "";
    if (parameter.type == ShaderParameter::Type::boolean) return initial.x != 0;
    return parameter.components == 1 ? Value(initial.x)
                                     : Value(Value::List(&initial.x, &initial.x + parameter.components));
}

}  // namespace

const TypeInfo& pass_type(const Workspace& workspace) {
    return workspace.stage().setting("post")->holder.fields.front().type().element().element();
}

Value post_chain(Workspace& workspace) {
    return (**workspace.documents.get(settings_file))["post"];
}

void start_post_chain(Workspace& workspace) {
    const TypeInfo& type = pass_type(workspace);
    Value::List chain;
    for (const draw::PostPass& pass : draw::default_post_chain(draw::Preset::high))
        chain.push_back(tag_alternative(type, type.alternatives[pass.index()](), Value::Table()));
    workspace.documents.history.name_step("Start a post chain");
    workspace.documents.set(settings_file, {"post"}, std::move(chain));
}

void add_pass(Workspace& workspace, Value pass) {
    workspace.documents.history.name_step("Add a pass");
    workspace.documents.set(settings_file, {"post", post_chain(workspace).list().size()}, std::move(pass));
}

void move_pass(Workspace& workspace, std::size_t from, std::size_t to) {
    const Value chain = post_chain(workspace);
    if (from == to || std::max(from, to) >= chain.list().size()) return;
    workspace.documents.history.name_step("Move a pass");
    workspace.documents.remove(settings_file, {"post", from});
    workspace.documents.insert(settings_file, {"post", to}, chain.at(from));
}

void remove_pass(Workspace& workspace, std::size_t index) {
    workspace.documents.history.name_step("Remove a pass");
    workspace.documents.remove(settings_file, {"post", index});
}

Result<Value> shader_parameters(Workspace& workspace, const std::string& file) {
    const TypeInfo& type = pass_type(workspace).alternatives[draw::PostPass(draw::ShaderPass()).index()]();
    const auto shader =
        std::static_pointer_cast<Shader>(TRY(workspace.game().assets.load(type.field("shader")->type(), file)));
    Value parameters = Value::Table();
    for (const ShaderParameter& parameter : shader->code->parameters)
        parameters.entry(parameter.name) = default_of(parameter);
    return parameters;
}

}  // namespace chamfer::editor
