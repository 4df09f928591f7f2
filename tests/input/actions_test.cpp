#include "input/actions.hpp"

#include "input/controls.hpp"
#include "support/expect.hpp"

namespace chamfer::test {

TEST(Actions, APressLastsOneStepAndATapIsNotLost) {
    input::Actions actions;
    input::Snapshot snapshot;
    snapshot.set("space", 1);
    snapshot.set("mouse_left", 1);
    snapshot.set("mouse_left", 0);
    actions.advance(snapshot);
    EXPECT_TRUE(must(actions.pressed("jump")));
    EXPECT_TRUE(must(actions.pressed("fire")) && must(actions.down("fire")) && must(actions.released("fire")));
    actions.advance(snapshot.carried_over());
    EXPECT_TRUE(must(actions.down("jump")) && must(actions.down("space")));
    EXPECT_FALSE(must(actions.pressed("jump")) || must(actions.down("fire")));
}

TEST(Actions, AreLabelledForTheDeviceThatWasUsedLast) {
    input::Actions actions;
    const auto labels = [&](const char* pressed, std::initializer_list<const char*> names) {
        input::Snapshot snapshot{.devices = {.pads = {input::PadKind::ps5, input::PadKind::nintendo}}};
        snapshot.devices.keys =
            input::keyboard_layout([](int usage) { return input::key_name(usage) == "w" ? "Ц" : ""; });
        snapshot.set(pressed, 1);
        actions.advance(snapshot);
        std::string all;
        for (const char* name : names) all += must(actions.label(name)) + ",";
        return all;
    };
    EXPECT_EQ(labels("k", {"jump", "up", "slash", "sprint", "pad_a", "pad2_start"}), "Space,Ц,/,Left Shift,Cross,+,");
    EXPECT_EQ(labels("pad1_x", {"jump", "fire", "pause", "pad_up", "w"}), "Cross,R2,Options,D-pad Up,Ц,");
    EXPECT_EQ(labels("pad2_x", {"jump", "fire", "pad_look_left"}), "A,ZR,Right Stick Left,");
    EXPECT_CONTAINS(refusal(actions.label("jumb")), "did you mean 'jump'?");
}

TEST(Actions, OppositeKeysCancel) {
    input::Actions actions;
    actions.advance({.held = {{"a", 1}, {"left", 1}, {"w", 1}, {"s", 1}}});
    EXPECT_EQ(must(actions.value("move_x")), -1);
    EXPECT_EQ(must(actions.value("move_y")), 0);
}

TEST(Actions, TheDeadZoneIsRoundAndKeepsTheDirection) {
    input::Actions actions;
    actions.advance({.held = {{"pad1_stick_right", 0.1f}, {"pad1_stick_up", 0.1f}}});
    EXPECT_EQ(must(actions.value("move_x")), 0);
    actions.advance({.held = {{"pad2_stick_right", 0.36f}, {"pad2_stick_up", 0.48f}}});
    EXPECT_NEAR(must(actions.value("move_x")), 0.3, 1e-6);
    EXPECT_NEAR(must(actions.value("move_y")), -0.4, 1e-6);
    EXPECT_EQ(must(actions.value("pad1_stick_right")), 0);
}

TEST(Actions, RebindingReplacesAndMisspellingsAreNamed) {
    input::Actions actions;
    must(actions.bind("jump", {"j"}));
    actions.advance({.held = {{"space", 1}}});
    EXPECT_FALSE(must(actions.down("jump")));
    EXPECT_CONTAINS(refusal(actions.bind("jump", {"spaec"})), "did you mean 'space'?");
    EXPECT_CONTAINS(refusal(actions.down("jumb")), "did you mean 'jump'?");
}

}  // namespace chamfer::test
