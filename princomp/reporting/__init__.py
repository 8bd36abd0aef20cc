"""Reports: an analysis becomes a document model, then HTML, then PDF."""
