#include "ui/text_editor.hpp"

#include <random>

#include "draw/unicode.hpp"

namespace chamfer::test {
namespace {

using ui::TextEditor;

TEST(TextEditor, TheCaretAndBackspacePassWholeGraphemes) {
    TextEditor editor;
    editor.insert("e\u0301🇩🇪👩‍👩‍👧क्षि");
    for (const char* left : {"e\u0301🇩🇪👩‍👩‍👧", "e\u0301🇩🇪", "e\u0301", ""}) {
        editor.erase(-1, false);
        EXPECT_EQ(editor.text(), left);
    }
    editor.insert("a🇩🇪b");
    editor.move(-1, false, false);
    editor.move(-1, false, true);
    EXPECT_EQ(editor.selected(), "🇩🇪");
}

TEST(TextEditor, WordsEndAtSpacesPunctuationAndAChangeOfScript) {
    TextEditor editor;
    editor.insert("don't stop, שלום漢字");
    for (const char* left : {"don't stop, שלום", "don't stop, ", "don't stop", "don't ", ""}) {
        editor.erase(-1, true);
        EXPECT_EQ(editor.text(), left);
    }
    editor.insert("one two2 three");
    editor.select_word_at(5);
    EXPECT_EQ(editor.selected(), "two2");
}

TEST(TextEditor, AWordAPasteAndARunOfDeletionsAreEachUndoneAsOne) {
    TextEditor editor;
    for (const char letter : std::string("one two")) editor.insert({&letter, 1});
    editor.insert("!!!", true);
    for (int i = 0; i < 5; ++i) editor.erase(-1, false);
    for (const char* before : {"one two!!!", "one two", "one", "", ""}) {
        editor.undo();
        EXPECT_EQ(editor.text(), before);
    }
    editor.redo();
    editor.insert("s");
    editor.redo();
    EXPECT_EQ(editor.text(), "ones");
}

TEST(TextEditor, WhatIsEnteredIsCleanedAndCutBetweenGraphemes) {
    TextEditor editor;
    editor.max_characters = 8;
    editor.insert("a\tb\r\nc\x1b\xff\n", true);
    EXPECT_EQ(editor.text(), "a b c\uFFFD");
    editor.insert("d🇩🇪");
    EXPECT_EQ(editor.text(), "a b c\uFFFDd");
    editor.select_all();
    editor.allowed = "0123456789";
    editor.insert("x");
    EXPECT_EQ(editor.selected(), editor.text());
    editor.insert("1a2 34567890");
    EXPECT_EQ(editor.text(), "12345678");
}

TEST(TextEditor, AnyEditsLeaveTheCaretBetweenGraphemesAndCanBeUndoneAndRedone) {
    const std::vector<std::string> pieces{"a", " ", "\u0301", "🇩", "\u200d", "👩", "क्", "ष", "س", "\n", "."};
    std::mt19937 random(3);
    const auto coin = [&] { return random() % 2 == 0; };
    for (int round = 0; round < 60; ++round) {
        TextEditor editor;
        editor.has_lines = coin();
        editor.set_text("start");
        for (int i = 0; i < 40; ++i) {
            switch (random() % 6) {
            case 0: editor.move(coin() ? 1 : -1, coin(), coin()); break;
            case 1: editor.erase(coin() ? 1 : -1, coin()); break;
            case 2: editor.select_word_at(random() % 50); break;
            default: editor.insert(pieces[random() % pieces.size()], coin());
            }
            const std::vector<std::size_t> starts = draw::grapheme_starts(editor.text());
            ASSERT_TRUE(std::ranges::contains(starts, editor.selection().first));
            ASSERT_TRUE(std::ranges::contains(starts, editor.selection().second));
        }
        const std::string last = editor.text();
        for (int i = 0; i < 40; ++i) editor.undo();
        ASSERT_EQ(editor.text(), "start");
        for (int i = 0; i < 40; ++i) editor.redo();
        ASSERT_EQ(editor.text(), last);
    }
}

}  // namespace
}  // namespace chamfer::test
