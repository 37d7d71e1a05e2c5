import subprocess


def tool(*words):
    return subprocess.run([str(word) for word in words], check=True, capture_output=True).stdout
