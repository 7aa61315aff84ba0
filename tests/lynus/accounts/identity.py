"""An OpenID Connect provider on loopback, shaped like one tenant of Entra ID. It logs in whoever `claims` says."""

import json
import secrets
import threading
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

TENANT = "3f1c0a52-0000-4000-8000-5d2e7b9a6c41"
CLIENT, SECRET = "lynus", "en hemmelighet"
KEY = rsa.generate_private_key(65537, 2048)


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}/{TENANT}/v2.0"
        self.claims, self.challenges = {}, {}
        self.environment = {
            "LYNUS_OIDC_ISSUER": self.issuer,
            "LYNUS_OIDC_CLIENT_ID": CLIENT,
            "LYNUS_OIDC_CLIENT_SECRET": SECRET,
        }
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer, url = self.server.issuer, urlsplit(self.path)
        if url.path.endswith("/.well-known/openid-configuration"):
            endpoints = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
            return self.reply(200, {"issuer": issuer} | {name: f"{issuer}/{end}" for name, end in endpoints.items()})
        asked, code = dict(parse_qsl(url.query)), secrets.token_hex()
        self.server.challenges[code] = asked["code_challenge"]
        back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
        return self.reply(302, {}, Location=back)

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        proof = urlsafe_b64encode(sha256(sent["code_verifier"].encode()).digest()).decode().rstrip("=")
        if (sent["client_secret"], proof) != (SECRET, self.server.challenges.pop(sent["code"], None)):
            return self.reply(400, {"error": "invalid_grant"})
        claims = {"iss": self.server.issuer, "aud": CLIENT, "exp": time.time() + 60, "sub": "1", "tid": TENANT}
        token = jwt.encode(claims | self.server.claims, KEY, "RS256", {"kid": "1"})
        return self.reply(200, {"access_token": "a", "token_type": "Bearer", "id_token": token})

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *line):
        pass
