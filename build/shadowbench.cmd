@rem A batch file waits for the app and passes on its exit status, which a prompt does not do for a windowed program.
@"%~dp0..\Shadowbench.exe" %*
