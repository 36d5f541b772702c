"""What pip calls to make a wheel (PEP 517): CMake builds the package, and this puts it into an archive (PEP 427).

No package from an index is needed for that, so pitlog installs where there is none, as on many clusters.
"""

import base64
import hashlib
import os
import pathlib
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
import zipfile

METADATA = """\
Metadata-Version: 2.1
Name: pitlog
Version: {version}
Summary: The rules, records and statistics of Kalah, its sister games and Po Sharam
License: MIT
Requires-Python: >=3.11
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
"""


class UnsupportedOperation(Exception):
    pass


def build_package(folder: pathlib.Path) -> dict[str, bytes]:
    """The package's files, by their names in the wheel."""
    options = [f'-DPython3_EXECUTABLE={sys.executable}', '-DPITLOG_PYTHON_PACKAGE=ON', '-DPITLOG_UNITY=ON']
    options += shlex.split(os.environ.get('CMAKE_ARGS', ''))
    subprocess.run(['cmake', '-S', '.', '-B', folder, *options], check=True)
    cores = str(len(os.sched_getaffinity(0)))
    subprocess.run(['cmake', '--build', folder, '--target', 'pitlog-python', '--parallel', cores], check=True)
    files = sorted(path for path in (folder / 'python/pitlog').iterdir() if path.is_file())
    return {f'pitlog/{path.name}': path.read_bytes() for path in files}


def project_version() -> str:
    version: str
    [version] = re.findall(r'project\(pitlog VERSION ([\d.]+)', pathlib.Path('CMakeLists.txt').read_text())
    return version


def wheel_tag() -> str:
    python = f'cp{sys.version_info.major}{sys.version_info.minor}'
    platform = re.sub('[-.]', '_', sysconfig.get_platform())
    return f'{python}-{python}{sys.abiflags}-{platform}'


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip('=')
    return f'{name},sha256={digest},{len(content)}\n'


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    """The setting `build-dir` names a folder to build in, and to keep."""
    with tempfile.TemporaryDirectory() as scratch:
        files = build_package(pathlib.Path((config_settings or {}).get('build-dir', scratch)))
    version = project_version()
    info = f'pitlog-{version}.dist-info'
    files[f'{info}/LICENSE'] = pathlib.Path('LICENSE').read_bytes()
    files[f'{info}/METADATA'] = METADATA.format(version=version).encode()
    files[f'{info}/WHEEL'] = f'Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {wheel_tag()}\n'.encode()
    record = ''.join(record_line(name, content) for name, content in files.items())
    files[f'{info}/RECORD'] = f'{record}{info}/RECORD,,\n'.encode()

    wheel = f'pitlog-{version}-{wheel_tag()}.whl'
    with zipfile.ZipFile(pathlib.Path(wheel_directory, wheel), 'w', zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return wheel


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    raise UnsupportedOperation('pitlog has no source archive; install it from its checkout or its git URL')
