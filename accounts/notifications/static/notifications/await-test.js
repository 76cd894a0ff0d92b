// The page loads this while a test is under way, and no longer once its result is in.
setTimeout(() => location.reload(), 1500);
