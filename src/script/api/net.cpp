// `net`, in words. A server and a client each fill it in: see data/lua/net_server.lua and net_client.lua.
#include "script/api.hpp"
#include "script/parts.hpp"

namespace chamfer::script {

void bind_net(Api& api, const Parts& /*parts*/) {
    api.module("game")
        .declare("join", "fun(player: Player)?", "On the server: a player has come.")
        .declare("leave", "fun(player: Player)?",
                 "On the server: a player is going. Their data and entity are then saved, and the entity destroyed.");
    api.module("net", "Playing together, in a game whose game.json names a server file.")
        .declare("is_server", "boolean", "True in the server's file.")
        .declare("is_client", "boolean", "True in main.lua, if the game has a server.")
        .declare("player", "Player", "In main.lua: who is playing.")
        .declare("players", "fun(): Player[]", "Those who are here, in the order in which they came.")
        .declare("on", "fun(name: string, handler?: fun(data: any, player: Player))",
                 "Handles the messages of a name, in place of the last handler. The server's is told who sent it.")
        .declare("send", "fun(name: string, data?: any, to?: Player|Player[])",
                 "Sends what save.write can hold: to the server, or from it to these players or to all.")
        .declare("show", "fun(name: string, value: any, to?: Player|Player[])",
                 "On the server: lets these players, or all, see a value as it changes, until it is shown as nil. A "
                 "function is asked for the value.")
        .declare("shown", "fun(name: string): any",
                 "In main.lua: what the server shows under this name. It is a new table after each change.")
        .declare("on_join", "fun(key: string, action?: fun(player: Player))",
                 "On the server, for modules: runs before game.join. It replaces the action of the same key.")
        .declare("on_leave", "fun(key: string, action?: fun(player: Player))", "The same, after game.leave.");
}

}  // namespace chamfer::script
