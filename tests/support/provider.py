"""An OpenID Connect provider on loopback, which signs in whoever the test says."""

import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from authlib.oauth2.rfc7636 import create_s256_code_challenge
from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT = {"clientId": "chess", "clientSecret": "hush-hush"}


def new_key():
    return RSAKey.generate_key(2048, {"kid": "only"})


class Provider(ThreadingHTTPServer):
    """Set `claims` to say who signs in next, or to spoil the token. `key` signs it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = self.published_key = new_key()
        self.claims, self.codes = {}, {}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, asked = self.server, urlsplit(self.path)
        if asked.path == "/authorize":
            query = provider.codes[code := secrets.token_hex(8)] = dict(parse_qsl(asked.query))
            back = urlencode({"code": code, "state": query["state"]})
            return self._send({}, 302, Location=f"{query['redirect_uri']}?{back}")
        if asked.path == "/keys":
            return self._send({"keys": [provider.published_key.as_dict(private=False)]})
        places = {
            "authorization_endpoint": "/authorize",
            "token_endpoint": "/token",
            "jwks_uri": "/keys",
            "issuer": "",
        }
        return self._send({name: provider.url + path for name, path in places.items()})

    def do_POST(self):
        provider = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked, now = provider.codes.pop(form["code"], {}), int(time.time())
        if (
            [form["client_id"], form.get("client_secret")] != list(CLIENT.values())
            or asked.get("code_challenge") != create_s256_code_challenge(form["code_verifier"])
            or asked["redirect_uri"] != form["redirect_uri"]
        ):
            return self._send({"error": "invalid_grant"}, 400)
        usual = {
            "iss": provider.url,
            "aud": CLIENT["clientId"],
            "nonce": asked["nonce"],
            "iat": now,
            "exp": now + 60,
        }
        signed = jwt.encode({"alg": "RS256", "kid": "only"}, usual | provider.claims, provider.key)
        return self._send({"access_token": "unused", "token_type": "Bearer", "id_token": signed})

    def _send(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Type": "application/json"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
