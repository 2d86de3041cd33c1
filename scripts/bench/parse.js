// The baseline for reading a stream: parse each line, and look at the calls.
const { createReadStream } = require("node:fs");
const { createInterface } = require("node:readline");

async function main() {
  let calls = 0;
  for await (const line of createInterface({ input: createReadStream(process.argv[2]), crlfDelay: Infinity })) {
    const message = JSON.parse(line);
    if (message.type === "assistant") {
      calls += message.message.content.filter((block) => block.type === "tool_use").length;
    }
  }
  console.log(calls);
}

main();
