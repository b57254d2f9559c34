// Options that several subcommands take. Each writes into its last argument, which must outlive the command.
#pragma once

#include <optional>

#include "app/backend_choice.hpp"
#include "app/cli/command.hpp"
#include "render/scene/size.hpp"

namespace hadal {

constexpr Size default_size{1920, 1080};

// "1920x1080". Throws InputError.
Size parse_size(std::string_view text);

void add_size_option(Command& command, std::optional<Size>& size);
// --backend, --precision and --device.
void add_engine_options(Command& command, EngineOptions& engine);
// For a subcommand that renders nothing: a demand for CUDA that cannot be met is an error there too.
void require_demanded_device(const EngineOptions& engine);

}  // namespace hadal
