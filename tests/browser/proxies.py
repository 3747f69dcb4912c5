"""Runs nginx on loopback, in front of the app."""

import shutil
import subprocess

from tests.browser.harness import running

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def nginx(folder, port, sites):
    """The process, serving `sites`, which is the inside of an http block."""
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch} {sites} }}"
    )
    return running([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port)


def listen_with_tls(folder, port):
    """The lines that make a site listen with a new certificate, which a browser must be told to accept."""
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -keyout key"
    subprocess.run([*make.split(), "-out", "certificate"], cwd=folder, check=True, capture_output=True)
    return f"listen 127.0.0.1:{port} ssl; ssl_certificate certificate; ssl_certificate_key key; access_log off;"
