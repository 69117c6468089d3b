// The socket to the demo, which comes back by itself if the demo is started again.

export class Connection {
  #socket;
  #tried;
  #waiting = new Map();
  #asked = 0;

  constructor({ onNews, onOnline }) {
    Object.assign(this, { onNews, onOnline });
  }

  open(viewer) {
    this.#socket?.close();
    this.#giveUp();
    const socket = new WebSocket(`ws://${location.host}/socket?${new URLSearchParams({ viewer })}`);
    this.#socket = socket;
    socket.onopen = () => this.onOnline(true);
    this.#tried = new Promise((done) => ["open", "close"].forEach((type) => socket.addEventListener(type, done)));
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      const news = JSON.parse(data);
      if (!("answers" in news)) return this.onNews(news);
      this.#waiting.get(news.answers)?.(news);
      this.#waiting.delete(news.answers);
    };
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      this.#giveUp();
      this.onOnline(false);
      setTimeout(() => socket === this.#socket && this.open(viewer), 1000);
    };
  }

  async ask(request) {
    await this.#tried;
    if (this.#socket.readyState !== WebSocket.OPEN) return { lost: true };
    const number = ++this.#asked;
    this.#socket.send(JSON.stringify({ number, ...request }));
    return new Promise((answer) => this.#waiting.set(number, answer));
  }

  #giveUp() {
    for (const answer of this.#waiting.values()) answer({ lost: true });
    this.#waiting.clear();
  }
}
