"""Settings, from flags or from `WUZI_*` variables."""

import os
from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _spare_cores() -> int:
    return min(max((os.cpu_count() or 1) - 1, 1), 4)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WUZI_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int = Field(8555, ge=0, le=65535)
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("wuzi", False))
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    metrics_token: SecretStr | None = None
    trusted_proxies: str = "127.0.0.1,::1"
    require_login: bool = False
    chat: bool = True
    rate_limits: bool = True
    engine_workers: int = Field(default_factory=_spare_cores, ge=1, le=64)
    abandon_seconds: float = Field(90, gt=0)
    """How long an opponent must have been away before the win can be claimed."""
