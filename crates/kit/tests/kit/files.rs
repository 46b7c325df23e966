use parlour_kit::fs;

#[test]
fn writing_replaces_a_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    fs::write(&path, "old").unwrap();
    fs::write(&path, "new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_left_whole() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), "old").unwrap();
    let mut permissions = file.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(file.path(), permissions).unwrap();
    assert!(fs::write(file.path(), "new").unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read(file.path()).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn a_link_keeps_pointing_at_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    fs::write(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"new");
}

#[cfg(unix)]
#[test]
fn a_link_may_lead_to_a_file_that_is_not_there_yet_but_not_to_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for (link, target) in [("first", "second"), ("second", "new"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    fs::write(path("first"), "text").unwrap();
    assert_eq!(fs::read(path("new")).unwrap(), b"text");
    assert!(fs::write(path("loop"), "text").is_err());
    assert!(["first", "second", "loop"].map(path).iter().all(|it| it.is_symlink()));
}

#[test]
fn a_backup_never_costs_an_older_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    assert_eq!(fs::back_up(path("a")).unwrap(), None);
    for text in ["one", "two", "two", "three"] {
        fs::write(path("a"), text).unwrap();
        assert_eq!(fs::back_up(path("a")).unwrap(), Some(path("a~")));
    }
    let kept = ["a.~1~", "a.~2~", "a~"].map(|name| std::fs::read_to_string(path(name)).unwrap());
    assert_eq!(kept, ["one", "two", "three"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("absent/game.ron");
    for error in [fs::read(&path).map(drop), fs::write(&path, ""), fs::check_writable(&path)] {
        assert!(error.unwrap_err().to_string().starts_with(path.to_str().unwrap()));
    }
}

#[test]
fn a_huge_file_is_refused_before_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(fs::read(file.path()).unwrap_err().to_string().contains("256 MiB"));
}
