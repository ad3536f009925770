from alembic import context

from wuzi.server.db.metadata import metadata

db = context.config.attributes["connection"]
context.configure(connection=db, target_metadata=metadata, render_as_batch=True)
if db.dialect.name == "mysql" and not context.get_context().get_current_revision():
    # New tables take this. By default MySQL may lack emoji, and finds "é" equal to "E".
    db.exec_driver_sql("ALTER DATABASE CHARACTER SET utf8mb4 COLLATE utf8mb4_bin")
context.run_migrations()
