#pragma once

namespace chamfer {

/// False if standard error goes where a desktop sends that of a program started from an icon: nowhere, to the journal,
/// to the session's log, or to the text console behind the desktop.
bool is_error_output_read();

}  // namespace chamfer
