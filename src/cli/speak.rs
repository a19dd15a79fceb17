pub(super) fn run() -> anyhow::Result<()> {
    anyhow::bail!("the text protocol is not built yet")
}
