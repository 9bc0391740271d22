/** A stand-in for a model that calls the first tool with each of these arguments in turn, or throws an error. */
export function answering(...answers) {
  const requests = [];
  const chat = async ({ tools, messages, signal }) => {
    const answer = answers[Math.min(requests.length, answers.length - 1)];
    requests.push({ prompt: messages[0].text, signal });
    if (answer instanceof Error) throw answer;
    return { text: "", calls: [{ id: "1", name: tools[0].name, arguments: JSON.stringify(answer) }] };
  };
  return { chat, requests };
}
