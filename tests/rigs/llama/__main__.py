import signal
import sys

from tests.rigs.llama import CHAT_MODEL, TINY_CHAT_MODEL, chat_server, embeddings_server

signal.signal(signal.SIGTERM, lambda *_: sys.exit())
model = TINY_CHAT_MODEL if "--tiny" in sys.argv else CHAT_MODEL
with chat_server(model) as chat, embeddings_server() as embeddings:
    for name, value in (chat.environment() | embeddings.environment()).items():
        print(f"export {name}={value}", flush=True)
    signal.pause()
