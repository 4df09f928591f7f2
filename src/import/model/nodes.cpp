#include "import/model/source.hpp"

namespace chamfer::importer {
namespace {

using Chain = std::vector<const aiNode*>;
using Channels = std::map<std::string_view, const aiNodeAnim*>;

// A joint that swings round a pivot moves along an arc, which needs keys between the file's own.
constexpr float folded_keys_a_second = 120;

std::string_view name_of(const aiString& name) {
    return {name.data, name.length};
}

Mat4 rest_matrix(const ModelSource& source, const aiNode& node) {
    const Mat4 own = to_matrix(node.mTransformation, source.metres);
    return node.mParent ? own : source.axes * own;
}

bool is_helper(const ModelSource& source, const aiNode& node) {
    return source.format == ModelFormat::fbx && node.mNumMeshes == 0 &&
           (!node.mParent || name_of(node.mName).contains("_$AssimpFbx$_"));
}

void add_morphs(const ModelSource& source, const aiNode& node, int joint, Skeleton& skeleton) {
    if (node.mNumMeshes == 0) return;
    const aiMesh& mesh = *source.scene.mMeshes[node.mMeshes[0]];
    for (unsigned i = 0; i < mesh.mNumAnimMeshes; ++i) {
        const aiAnimMesh& target = *mesh.mAnimMeshes[i];
        std::string_view name = name_of(target.mName);
        if (source.format == ModelFormat::fbx) name = name.substr(name.rfind('.') + 1);
        skeleton.morphs.push_back(
            {name.empty() ? fmt::format("morph_{}", i) : std::string(name), joint, target.mWeight});
    }
}

Result<> add_node(const ModelSource& source, const aiNode& node, int parent, Chain chain, int depth, NodeTree& tree) {
    if (depth > max_model_depth || tree.chains.size() > max_model_joints)
        return fail(fmt::format("it has more than {} nodes, or they are nested more than {} deep", max_model_joints,
                                max_model_depth));
    chain.push_back(&node);
    if (!is_helper(source, node)) {
        Mat4 matrix(1);
        for (const aiNode* link : chain) matrix *= rest_matrix(source, *link);
        const std::string name = node.mName.C_Str();
        if (!is_sane(matrix * Vec4(1)))
            return fail(fmt::format("the place of node '{}' is not a number", name), "export it again");
        tree.skeleton.joints.push_back({name, parent, JointPose::from_matrix(matrix)});
        parent = static_cast<int>(tree.chains.size());
        tree.chains.push_back(std::exchange(chain, {}));
        tree.joints.emplace(name_of(node.mName), parent);
        add_morphs(source, node, parent, tree.skeleton);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        TRY(add_node(source, *child, parent, chain, depth + (chain.empty() || chain.size() > 16 ? 1 : 0), tree));
    return {};
}

class ClipReader {
public:
    ClipReader(const ModelSource& source, const NodeTree& tree, unsigned index)
        : source_(source), tree_(tree), animation_(*source.scene.mAnimations[index]) {
        for (const aiNodeAnim* channel : std::span(animation_.mChannels, animation_.mNumChannels))
            channels_[name_of(channel->mNodeName)] = channel;
        clip_ = {.name = animation_.mName.C_Str(), .duration = seconds(animation_.mDuration)};
    }

    Result<Clip> read() {
        if (!(clip_.duration >= 0 && clip_.duration <= max_clip_seconds))
            return fail(fmt::format("the clip '{}' is not from 0 to {} seconds long", clip_.name, max_clip_seconds));
        for (int joint = 0; joint < std::ssize(tree_.chains); ++joint) add_joint(joint);
        for (const aiMeshMorphAnim* channel :
             std::span(animation_.mMorphMeshChannels, animation_.mNumMorphMeshChannels))
            add_morphs(*channel);
        for (const Track& track : clip_.tracks)
            if (!std::ranges::all_of(track.values, is_sane) || !std::ranges::is_sorted(track.times) ||
                !std::ranges::all_of(track.times, [](float time) { return is_sane(Vec4(time)); }))
                return fail(fmt::format("the clip '{}' has keys that are out of order or not numbers", clip_.name),
                            "export it again");
        return std::move(clip_);
    }

private:
    [[nodiscard]] float seconds(double ticks) const {
        return static_cast<float>(ticks / (animation_.mTicksPerSecond > 0 ? animation_.mTicksPerSecond : 25));
    }

    template <class Key>
    void add_track(std::vector<Track>& tracks, int joint, Channel channel, std::span<Key> keys) const {
        if (keys.empty()) return;
        Track track{.joint = joint, .channel = channel};
        if (keys[0].mInterpolation == aiAnimInterpolation_Step) track.interpolation = Interpolation::step;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            track.times.push_back(seconds(keys[i].mTime));
            if constexpr (std::is_same_v<Key, aiQuatKey>)
                track.values.emplace_back(keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z, keys[i].mValue.w);
            else
                track.values.emplace_back(to_vec3(keys[i].mValue) * (channel == Channel::position ? source_.metres : 1),
                                          0);
        }
        tracks.push_back(std::move(track));
    }

    [[nodiscard]] std::vector<Track> tracks_of(const aiNode& node, int joint) const {
        std::vector<Track> tracks;
        const auto found = channels_.find(name_of(node.mName));
        if (found == channels_.end()) return tracks;
        const aiNodeAnim& keys = *found->second;
        add_track(tracks, joint, Channel::position, std::span(keys.mPositionKeys, keys.mNumPositionKeys));
        add_track(tracks, joint, Channel::rotation, std::span(keys.mRotationKeys, keys.mNumRotationKeys));
        add_track(tracks, joint, Channel::scale, std::span(keys.mScalingKeys, keys.mNumScalingKeys));
        return tracks;
    }

    [[nodiscard]] Mat4 matrix_at(const aiNode& node, std::span<const Track> tracks, float time) const {
        const Mat4 rest = rest_matrix(source_, node);
        if (tracks.empty()) return rest;
        JointPose pose = JointPose::from_matrix(rest);
        for (const Track& track : tracks) {
            if (track.channel == Channel::rotation)
                pose.rotation = to_quat(track.at(time));
            else
                (track.channel == Channel::position ? pose.position : pose.scale) = track.at(time);
        }
        return pose.matrix();
    }

    /// The keys of all the chain's nodes, and more between them if a pivot is among those.
    [[nodiscard]] std::vector<float> folded_times(const Chain& chain, std::span<const std::vector<Track>> links) const {
        std::set<float> times;
        for (const std::vector<Track>& tracks : links)
            for (const Track& track : tracks) times.insert(track.times.begin(), track.times.end());
        const bool pivots = std::ranges::any_of(
            chain, [](const aiNode* node) { return name_of(node->mName).ends_with("PivotInverse"); });
        if (pivots && times.size() > 1)
            for (int i = 0; i <= clip_.duration * folded_keys_a_second; ++i) times.insert(i / folded_keys_a_second);
        return {times.begin(), times.end()};
    }

    void add_joint(int joint) {
        const Chain& chain = tree_.chains[joint];
        std::vector<std::vector<Track>> links;
        links.reserve(chain.size());
        for (const aiNode* node : chain) links.push_back(tracks_of(*node, joint));
        if (chain.size() == 1) return static_cast<void>(std::ranges::move(links[0], std::back_inserter(clip_.tracks)));
        const std::vector<float> times = folded_times(chain, links);
        if (times.empty()) return;
        std::array<Track, 3> folded{{{joint, Channel::position}, {joint, Channel::rotation}, {joint, Channel::scale}}};
        for (const float time : times) {
            Mat4 matrix(1);
            for (std::size_t i = 0; i < chain.size(); ++i) matrix *= matrix_at(*chain[i], links[i], time);
            const JointPose pose = JointPose::from_matrix(matrix);
            folded[0].values.emplace_back(pose.position, 0);
            folded[1].values.push_back(to_vec4(pose.rotation));
            folded[2].values.emplace_back(pose.scale, 0);
        }
        for (Track& track : folded) clip_.tracks.emplace_back(std::move(track)).times = times;
    }

    void add_morphs(const aiMeshMorphAnim& channel) {
        std::string name = channel.mName.C_Str();
        if (source_.format == ModelFormat::fbx) name = name.substr(0, name.rfind('*'));
        const auto joint = tree_.joints.find(name);
        if (joint == tree_.joints.end()) return;
        const auto count = std::ranges::count(tree_.skeleton.morphs, joint->second, &MorphWeight::joint);
        std::map<unsigned, Track> tracks;
        for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                const unsigned target = key.mValues[i];
                if (target >= count) continue;
                Track& track = tracks.try_emplace(target, joint->second, Channel::morph, target).first->second;
                track.times.push_back(seconds(key.mTime));
                track.values.emplace_back(key.mWeights[i], 0, 0, 0);
            }
        }
        for (auto& [target, track] : tracks) clip_.tracks.push_back(std::move(track));
    }

    const ModelSource& source_;
    const NodeTree& tree_;
    const aiAnimation& animation_;
    Channels channels_;
    Clip clip_;
};

}  // namespace

Result<NodeTree> read_nodes(const ModelSource& source) {
    NodeTree tree;
    TRY(add_node(source, *source.scene.mRootNode, -1, {}, 0, tree));
    return tree;
}

Result<std::vector<Clip>> read_clips(const ModelSource& source, const NodeTree& tree) {
    std::vector<Clip> clips;
    clips.reserve(source.scene.mNumAnimations);
    for (unsigned i = 0; i < source.scene.mNumAnimations; ++i) clips.push_back(TRY(ClipReader(source, tree, i).read()));
    return clips;
}

}  // namespace chamfer::importer
