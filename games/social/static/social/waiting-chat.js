// The chat of a table that has not started.
import { follow } from "../lib/socket.js";
import { startChat } from "./chat.js";

const chat = startChat();
follow(`games/${document.getElementById("chat").dataset.chatOf}/`, {
  onMessage: ({ type }) => type === "chat" && chat.load(),
  onLink: (up) => up && chat.load(),
});
