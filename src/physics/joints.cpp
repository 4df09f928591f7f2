#include "physics/jolt.hpp"

// clang-format off
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
// clang-format on

namespace chamfer::physics {
namespace {

/// One end of a joint, measured from its body's centre of mass.
struct JointEnd {
    JPH::Body& body;
    JPH::Vec3 point;
    JPH::Quat turn;
};

/// Jolt wants zero between the limits, so it is told that the joint rests here.
float middle_of(const JointDescription& joint) {
    if (joint.kind == JointKind::hinge) return (joint.min.value_or(-pi) + joint.max.value_or(pi)) / 2;
    return std::clamp(0.0f, joint.min.value_or(-FLT_MAX), joint.max.value_or(FLT_MAX));
}

template <class Settings>
Settings settings_between(const JointEnd& to, const JointEnd& own) {
    Settings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = to.point;
    settings.mPoint2 = own.point;
    // A chain stretches with the usual ten and two.
    settings.mNumVelocityStepsOverride = 40;
    settings.mNumPositionStepsOverride = 8;
    return settings;
}

JPH::MotorSettings motor_of(const JointDescription& joint) {
    return {joint.frequency_hz, joint.damping, joint.motor_force, joint.motor_force};
}

JPH::EMotorState motor_state_of(const JointDescription& joint) {
    if (joint.motor_target) return JPH::EMotorState::Position;
    return joint.motor_speed ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
}

/// In a plane, nothing can line up two axes that differ by rounding, and Jolt would try with a boundless impulse.
JPH::Vec3 without_rounding(JPH::Vec3 axis) {
    const JPH::UVec4 is_dust = JPH::Vec3::sLess(axis.Abs(), JPH::Vec3::sReplicate(1e-5f));
    return JPH::Vec3::sSelect(axis, JPH::Vec3::sZero(), is_dust).Normalized();
}

JPH::TwoBodyConstraint* make_hinge(const JointDescription& joint, const JointEnd& to, const JointEnd& own) {
    const float middle = middle_of(joint);
    auto settings = settings_between<JPH::HingeConstraintSettings>(to, own);
    settings.mHingeAxis1 = without_rounding(to.turn.RotateAxisX());
    settings.mNormalAxis1 = to.turn * JPH::Vec3(0, std::cos(middle), std::sin(middle));
    settings.mHingeAxis2 = without_rounding(own.turn.RotateAxisX());
    settings.mNormalAxis2 = own.turn.RotateAxisY();
    settings.mLimitsMax = std::clamp(joint.max.value_or(pi) - middle, 0.0f, pi);
    settings.mLimitsMin = -settings.mLimitsMax;
    settings.mMotorSettings = motor_of(joint);
    auto* hinge = static_cast<JPH::HingeConstraint*>(settings.Create(to.body, own.body));
    hinge->SetMotorState(motor_state_of(joint));
    hinge->SetTargetAngularVelocity(joint.motor_speed.value_or(0));
    hinge->SetTargetAngle(std::remainder(joint.motor_target.value_or(0) - middle, 2 * pi));
    return hinge;
}

JPH::TwoBodyConstraint* make_slider(const JointDescription& joint, const JointEnd& to, const JointEnd& own) {
    const float middle = middle_of(joint);
    auto settings = settings_between<JPH::SliderConstraintSettings>(to, own);
    settings.mSliderAxis1 = to.turn.RotateAxisX();
    settings.mNormalAxis1 = to.turn.RotateAxisY();
    settings.mSliderAxis2 = own.turn.RotateAxisX();
    settings.mNormalAxis2 = own.turn.RotateAxisY();
    settings.mPoint1 += settings.mSliderAxis1 * middle;
    settings.mLimitsMin = joint.min ? *joint.min - middle : -FLT_MAX;
    settings.mLimitsMax = joint.max ? *joint.max - middle : FLT_MAX;
    settings.mMotorSettings = motor_of(joint);
    auto* slider = static_cast<JPH::SliderConstraint*>(settings.Create(to.body, own.body));
    slider->SetMotorState(motor_state_of(joint));
    slider->SetTargetVelocity(joint.motor_speed.value_or(0));
    slider->SetTargetPosition(joint.motor_target.value_or(0) - middle);
    return slider;
}

JPH::TwoBodyConstraint* make_constraint(const JointDescription& joint, const JointEnd& to, const JointEnd& own) {
    if (joint.kind == JointKind::hinge) return make_hinge(joint, to, own);
    if (joint.kind == JointKind::slider) return make_slider(joint, to, own);
    if (joint.kind == JointKind::fixed) {
        auto settings = settings_between<JPH::FixedConstraintSettings>(to, own);
        settings.mAxisX1 = to.turn.RotateAxisX();
        settings.mAxisY1 = to.turn.RotateAxisY();
        settings.mAxisX2 = own.turn.RotateAxisX();
        settings.mAxisY2 = own.turn.RotateAxisY();
        return settings.Create(to.body, own.body);
    }
    auto settings = settings_between<JPH::DistanceConstraintSettings>(to, own);
    settings.mMaxDistance = joint.length_m;
    settings.mMinDistance = joint.kind == JointKind::spring ? joint.length_m : 0;
    if (joint.kind == JointKind::spring)
        settings.mLimitsSpringSettings = {JPH::ESpringMode::FrequencyAndDamping, joint.frequency_hz, joint.damping};
    return settings.Create(to.body, own.body);
}

/// With impulses in place of forces.
JointReading read_constraint(const JointDescription& joint, const JPH::TwoBodyConstraint& constraint) {
    if (joint.kind == JointKind::hinge) {
        const auto& hinge = static_cast<const JPH::HingeConstraint&>(constraint);
        return {std::remainder(hinge.GetCurrentAngle() + middle_of(joint), 2 * pi),
                hinge.GetTotalLambdaPosition().Length(),
                std::hypot(hinge.GetTotalLambdaRotation()[0], hinge.GetTotalLambdaRotation()[1],
                           hinge.GetTotalLambdaRotationLimits() + hinge.GetTotalLambdaMotor())};
    }
    if (joint.kind == JointKind::slider) {
        const auto& slider = static_cast<const JPH::SliderConstraint&>(constraint);
        return {slider.GetCurrentPosition() + middle_of(joint),
                std::hypot(slider.GetTotalLambdaPosition()[0], slider.GetTotalLambdaPosition()[1],
                           slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor()),
                slider.GetTotalLambdaRotation().Length()};
    }
    if (joint.kind == JointKind::fixed) {
        const auto& weld = static_cast<const JPH::FixedConstraint&>(constraint);
        return {0, weld.GetTotalLambdaPosition().Length(), weld.GetTotalLambdaRotation().Length()};
    }
    const JPH::Vec3 one =
        constraint.GetBody1()->GetCenterOfMassTransform() * constraint.GetConstraintToBody1Matrix().GetTranslation();
    const JPH::Vec3 other =
        constraint.GetBody2()->GetCenterOfMassTransform() * constraint.GetConstraintToBody2Matrix().GetTranslation();
    return {(one - other).Length(),
            std::abs(static_cast<const JPH::DistanceConstraint&>(constraint).GetTotalLambdaPosition())};
}

}  // namespace

void Space::Simulation::wake_ends(const JointDescription& joint) {
    for (const BodyId end : {joint.body, joint.to}) {
        if (!residents.contains(end)) continue;
        bodies.InvalidateContactCache(to_jolt(end));
        if (body(to_jolt(end)).IsDynamic()) bodies.ActivateBody(to_jolt(end));
    }
}

void Space::Simulation::release(Joint& joint) {
    if (joint.constraint == nullptr) return;
    system.RemoveConstraint(joint.constraint);
    joint.constraint = nullptr;
    if (!joint.description.collide) apart.erase(apart.find(std::minmax(joint.description.body, joint.description.to)));
    wake_ends(joint.description);
}

void Space::Simulation::release_joints_of(BodyId id) {
    for (const Owner name : residents.at(id).joints) release(joints.at(name));
}

void Space::Simulation::update_joints() {
    const auto is_whole = [&](const JointDescription& joint) {
        return residents.contains(joint.body) && (joint.to == BodyId::none || residents.contains(joint.to));
    };
    // However long a joint is, its bodies must be measured from one home. This can give any body another.
    for (auto& [name, joint] : joints) {
        if (!is_whole(joint.description) || joint.description.to == BodyId::none) continue;
        occupy(joint.tiles,
               residents.at(joint.description.body).tiles.joined(residents.at(joint.description.to).tiles));
    }
    for (auto& [name, joint] : joints) {
        const JointDescription& wanted = joint.description;
        if (!is_whole(wanted)) continue;
        const auto end_at = [&](BodyId id, const Placement& frame) {
            JPH::Body& found = *system.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(id));
            return JointEnd{found, to_jolt(Vec3(frame.position)) - found.GetShape()->GetCenterOfMass(),
                            to_jolt(frame.rotation)};
        };
        const JointEnd own = end_at(wanted.body, wanted.frame);
        if (std::exchange(joint.home, home_of(own.body)) != home_of(own.body)) release(joint);
        if (wanted.motor_speed.value_or(0) != 0 && !own.body.IsActive()) wake_ends(wanted);
        if (joint.constraint != nullptr) continue;

        const JointEnd to =
            wanted.to != BodyId::none
                ? end_at(wanted.to, wanted.to_frame)
                : JointEnd{JPH::Body::sFixedToWorld, to_local(origin_of(own.body), wanted.to_frame.position),
                           to_jolt(wanted.to_frame.rotation)};
        if (!own.body.IsDynamic() && !to.body.IsDynamic()) continue;
        joint.constraint = make_constraint(wanted, to, own);
        system.AddConstraint(joint.constraint);
        if (!wanted.collide) apart.insert(std::minmax(wanted.body, wanted.to));
        wake_ends(wanted);
    }
}

void Space::join(Owner name, const JointDescription& description) {
    Simulation& simulation = started();
    if (const auto old = simulation.joints.find(name);
        old != simulation.joints.end() && old->second.description == description)
        return;
    part(name);
    simulation.joints[name].description = description;
    for (const BodyId end : {description.body, description.to})
        if (has(end)) simulation.residents.at(end).joints.insert(name);
}

void Space::part(Owner name) {
    if (!simulation_ || !simulation_->joints.contains(name)) return;
    Simulation::Joint& joint = simulation_->joints.at(name);
    simulation_->release(joint);
    simulation_->occupy(joint.tiles, {});
    for (const BodyId end : {joint.description.body, joint.description.to})
        if (has(end)) simulation_->residents.at(end).joints.erase(name);
    simulation_->joints.erase(name);
}

JointReading Space::read_joint(Owner name, float seconds) const {
    const Simulation::Joint& joint = simulation_->joints.at(name);
    if (joint.constraint == nullptr) return {};
    const JointReading impulses = read_constraint(joint.description, *joint.constraint);
    return {impulses.position, impulses.force_n / seconds, impulses.torque_nm / seconds};
}

}  // namespace chamfer::physics
