command: ["python", "launch.py"]
env:
  # caller: each call has the rights of whoever makes it. app: everyone shares those of the app's service principal.
  - name: DATABRICKS_RUN_AS
    value: "caller"
  - name: DATABRICKS_ALLOW_WRITES
    value: "false"
  # Apps kills the process 15 seconds after it asks it to stop. This leaves time to cancel running statements.
  - name: MCP_SHUTDOWN_SECONDS
    value: "5"
