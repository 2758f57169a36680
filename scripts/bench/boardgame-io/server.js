// Usage: node server.js PORT. Default storage (memory), no encryption.
process.env.NODE_ENV = "production";
const { Server, Origins } = require("boardgame.io/server");

Server({ games: [require("./game")], origins: [Origins.LOCALHOST] })
  .run({ port: { port: Number(process.argv[2]), host: "127.0.0.1" } })
  .then(() => console.log("ready"));
